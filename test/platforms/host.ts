/** Runs the built package in a `vm` context, which has the language's own globals and none of a host's. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createContext, runInContext } from 'node:vm';
import { build } from 'esbuild';

const inDist = (name: string) => fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));

export const kernelBytes = (flavor: string) => new Uint8Array(readFileSync(inDist(`${flavor}.wasm`)));

/** One script that sets the global `nearfield`. Other options are esbuild's. */
export async function bundle(options = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [inDist('index.js')],
    bundle: true,
    globalName: 'nearfield',
    write: false,
    logLevel: 'error',
    ...options,
  });
  return outputFiles[0].text;
}

const script = await bundle();

/** `prepare` is given the context's `WebAssembly`, to alter before the package is evaluated. */
export function createHost({ globals = {}, mayCompile = true, prepare = undefined, code = script } = {}) {
  const context = createContext({ ...globals }, { codeGeneration: { strings: false, wasm: mayCompile } });
  const WebAssembly = runInContext('globalThis.WebAssembly', context);
  prepare?.(WebAssembly);
  runInContext(code, context);
  return { load: context.nearfield.load, WebAssembly };
}

/** The second index is too large for the memory that `load` made. Both answers should be 1. */
export function answersOf(spatial): number[] {
  return [3, 200_000].map((capacity) => {
    const index = spatial.createIndex({ capacity });
    index.buildFrom([0, 0, 5, 5, 9, 9]);
    return index.closest([6, 6]);
  });
}
