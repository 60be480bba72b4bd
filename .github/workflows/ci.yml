name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    # Debian packages all the browsers; Ubuntu has Chromium and Firefox only as snaps.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size=2g
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Run every check
        # The mounted home and workspace belong to the runner's user, and the container runs as root.
        # Firefox refuses another user's home, and git another user's repository.
        env:
          HOME: /root
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run

  js-against-wasm:
    name: JS against WASM
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci

      - name: Fail unless simd is twice as fast as js
        run: npm run bench -- --suite wasm

      - name: Show the benchmark in the job summary
        if: ${{ !cancelled() && hashFiles('bench/results/*.md') != '' }}
        run: cat bench/results/*.md >> "$GITHUB_STEP_SUMMARY"

      - name: Keep the benchmark's JSON
        if: ${{ !cancelled() && hashFiles('bench/results/*.json') != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: benchmark
          path: bench/results/*.json
