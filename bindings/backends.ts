// The three ways to run the kernel. Each is in a chunk of its own, fetched only when chosen.

import { instantiateSync } from '@assemblyscript/loader';
import { type Exports, type Instantiate, PAGE } from './kernel.js';
import type { Backend, WasmSource } from './types/loading.js';
import { unpack } from './packing.js';
import { type Flavor, compileHosted } from './wasm-source.js';

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** One function, which returns `i8x16.splat(0)`. */
// prettier-ignore
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7b, 3, 2, 1, 0, 10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b];

/** Why a backend cannot run here, if it cannot. It compiles, since under a content security policy `validate` still says yes. */
export async function obstacleTo(backend: Backend): Promise<string | undefined> {
  if (backend === 'js') return undefined;
  if (typeof WebAssembly === 'undefined') return 'WebAssembly is not available';
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_MODULE));
  } catch (error) {
    return `WebAssembly may not be compiled here; a content security policy needs 'wasm-unsafe-eval' (${(error as Error).message})`;
  }
  try {
    if (backend === 'simd') await WebAssembly.compile(new Uint8Array(SIMD_MODULE));
  } catch {
    return 'WebAssembly SIMD is not supported';
  }
  return undefined;
}

async function compileEmbedded(flavor: Flavor): Promise<WebAssembly.Module> {
  const chunk = await (flavor === 'simd' ? import('./generated/simd.js') : import('./generated/scalar.js'));
  return WebAssembly.compile(unpack(chunk.default, chunk.ALPHABET));
}

async function openWasm(flavor: Flavor, hosted: WasmSource | undefined): Promise<Instantiate> {
  const module = await (hosted === undefined ? compileEmbedded(flavor) : compileHosted(hosted, flavor));
  return (pages, deliver) => {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    // The loader decodes a failed assertion. Its wrappers would double the cost of a call, so they are passed by.
    const { instance } = instantiateSync(module, { env: { memory, deliver } as never });
    return { exports: instance.exports as unknown as Exports, buffer: memory.buffer };
  };
}

async function openJs(): Promise<Instantiate> {
  const { default: instantiate } = await import('./generated/js.js');
  return (pages, deliver) => {
    const buffer = new ArrayBuffer(pages * PAGE);
    return { exports: instantiate({ env: { memory: { buffer }, deliver } }) as Exports, buffer };
  };
}

export function openBackend(backend: Backend, hosted: WasmSource | undefined): Promise<Instantiate> {
  return backend === 'js' ? openJs() : openWasm(backend, hosted);
}
