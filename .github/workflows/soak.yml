name: Soak

on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  soak:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Every case of every check
            command: VITE_EVERY_CASE=1 .ci/run
          - name: The fuzzer, on new seeds
            command: npm ci && FUZZ_SECONDS=1800 npm test -- test/fuzz/fuzz
    container:
      image: node:24-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      # As in ci.yml, the mounted home and workspace are not root's.
      - name: Soak
        shell: bash
        env:
          HOME: /root
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          ${{ matrix.command }}
