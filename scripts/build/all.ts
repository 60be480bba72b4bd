// The whole build: the kernels, then the bindings around them. Test runs start with it.

import { copyFile, rm } from 'node:fs/promises';
import { buildBindings } from './bindings.js';
import { FLAVORS, RECIPE, TARGETS, buildKernels } from './kernels.js';
import { runIfStale } from './steps.js';

/** Brings `dist/` up to date, with only these kernels compiled afresh. */
export async function build(targets: readonly string[]): Promise<void> {
  await buildKernels(targets);
  await runIfStale({
    name: 'dist',
    inputs: ['bindings', 'assembly/protocol.ts', 'tsconfig.json', ...RECIPE],
    outputs: ['dist'],
    async run() {
      await rm('dist', { recursive: true, force: true });
      await buildBindings();
      for (const flavor of FLAVORS) await copyFile(`build/${flavor}.wasm`, `dist/${flavor}.wasm`);
    },
  });
}

/** Vitest's `globalSetup`. */
export function setup(): Promise<void> {
  return build(TARGETS);
}
