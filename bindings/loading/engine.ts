// What this engine's WebAssembly can do.

import { bulkMemory, simd } from 'wasm-feature-detect';

export type Flavor = 'simd' | 'scalar';

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** It compiles, since under a content security policy `validate` still says yes. */
async function compileError(bytes: number[]): Promise<Error | undefined> {
  try {
    await WebAssembly.compile(new Uint8Array(bytes));
    return undefined;
  } catch (error) {
    return error as Error;
  }
}

/** Why a kernel cannot be compiled here, if it cannot. */
export async function obstacleTo(flavor: Flavor): Promise<string | undefined> {
  if (typeof WebAssembly === 'undefined') return 'WebAssembly is not available';
  const refusal = await compileError(EMPTY_MODULE);
  if (refusal) {
    return `WebAssembly may not be compiled here; a content security policy needs 'wasm-unsafe-eval' (${refusal.message})`;
  }
  if (flavor === 'simd' && !(await simd())) return 'WebAssembly SIMD is not supported';
  if (!(await bulkMemory())) return 'WebAssembly bulk memory is not supported';
  return undefined;
}

/**
 * Whether each memory needs a module of its own. JavaScriptCore, in Safari and Bun, can end the process when
 * several memories share one. No feature marks the versions that are mended, so this is true of them all.
 * The engine is known by the words in which it refuses an empty file.
 */
export async function needsModulePerMemory(): Promise<boolean> {
  return /doesn't parse at byte/.test(String(await compileError([])));
}
