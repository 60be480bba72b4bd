// What this engine's WebAssembly can do, found by compiling tiny modules.

export type Flavor = 'simd' | 'scalar';

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** One function, which returns `i8x16.splat(0)`. */
// prettier-ignore
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7b, 3, 2, 1, 0, 10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b];

/** A memory and one function, which calls `memory.fill(0, 0, 0)`. */
// prettier-ignore
const BULK_MEMORY_MODULE = [
  ...EMPTY_MODULE, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 5, 3, 1, 0, 0,
  10, 13, 1, 11, 0, 0x41, 0, 0x41, 0, 0x41, 0, 0xfc, 0x0b, 0, 0x0b,
];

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
  if (flavor === 'simd' && (await compileError(SIMD_MODULE))) return 'WebAssembly SIMD is not supported';
  if (await compileError(BULK_MEMORY_MODULE)) return 'WebAssembly bulk memory is not supported';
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
