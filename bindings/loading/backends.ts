// The three ways to run the kernel. Each is in a chunk of its own, fetched only when chosen.

import type { Exports, Views } from '../abi/exports.js';
import { type Instantiate, PAGE } from '../abi/kernel.js';
import { instantiating } from '../abi/webassembly.js';
import { type Flavor, needsModulePerMemory } from './engine.js';
import { instantiatingAhead, needsSpares } from './spares.js';
import type { Hosted } from './wasm-source.js';

export async function fetchEmbedded(flavor: Flavor): Promise<BufferSource> {
  return (await (flavor === 'simd' ? import('../../build/simd.wasm') : import('../../build/scalar.wasm')))
    .default;
}

/** `bytes` are given if each memory needs a module of its own. */
async function open(
  module: WebAssembly.Module,
  readBytes: Instantiate['readBytes'],
  bytes?: BufferSource,
): Promise<Instantiate> {
  const instantiate = Object.assign(instantiating(module, bytes), { readBytes });
  return needsSpares(module) ? instantiatingAhead(module, await openJs()) : instantiate;
}

export async function openBytes(bytes: BufferSource): Promise<Instantiate> {
  return open(
    await WebAssembly.compile(bytes),
    async () => bytes,
    (await needsModulePerMemory()) ? bytes : undefined,
  );
}

export async function openHosted({ module, bytes }: Hosted, flavor: Flavor): Promise<Instantiate> {
  // A module cannot be copied, but the embedded bytes are of the same release. A game that brings its own module may not have
  // deployed them.
  const readBytes = async (): Promise<BufferSource> => bytes ?? fetchEmbedded(flavor);
  if (!(await needsModulePerMemory())) return open(module, readBytes);
  if (bytes) return open(module, readBytes, bytes);
  return readBytes()
    .then(openBytes)
    .catch(() => open(module, readBytes));
}

/** The loader's views, which it gives only for a WebAssembly instance. */
function viewsOf(buffer: ArrayBuffer): Views {
  const place = (header: number): [number, number] => {
    const [, start, bytes] = new Uint32Array(buffer, header, 3);
    return [start, bytes / 4];
  };
  return {
    __getFloat32ArrayView: (header) => new Float32Array(buffer, ...place(header)),
    __getInt32ArrayView: (header) => new Int32Array(buffer, ...place(header)),
    __getUint32ArrayView: (header) => new Uint32Array(buffer, ...place(header)),
  };
}

export async function openJs(): Promise<Instantiate> {
  const { default: instantiate } = await import('../../build/js.js');
  return (pages, imports) => {
    const memory = { buffer: new ArrayBuffer(pages * PAGE) };
    const exports = instantiate({ env: { memory, ...imports } }) as Exports;
    return { exports, views: viewsOf(memory.buffer), memory };
  };
}
