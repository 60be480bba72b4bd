// The three ways to run the kernel. Each is in a chunk of its own, fetched only when chosen.

import { type Flavor, needsModulePerMemory } from './engine.js';
import { type Exports, type Instantiate, PAGE, type Views } from '../abi/kernel.js';
import { instantiatingAhead, needsSpares } from './spares.js';
import type { WasmSource } from '../types/loading.js';
import { compileHosted } from './wasm-source.js';
import { instantiating } from '../abi/webassembly.js';

export async function fetchEmbedded(flavor: Flavor): Promise<BufferSource> {
  return (await (flavor === 'simd' ? import('../../build/simd.wasm') : import('../../build/scalar.wasm')))
    .default;
}

export async function openBytes(bytes: BufferSource): Promise<Instantiate> {
  return instantiating(await WebAssembly.compile(bytes), (await needsModulePerMemory()) ? bytes : undefined);
}

export async function openHosted(source: WasmSource, flavor: Flavor): Promise<Instantiate> {
  const { module, bytes } = await compileHosted(source, flavor);
  if (!(await needsModulePerMemory())) return instantiating(module);
  if (bytes) return instantiating(module, bytes);
  // A module cannot be copied, but the embedded bytes are of the same release. A game that brings its own
  // module may not have deployed them.
  return fetchEmbedded(flavor)
    .then(openBytes)
    .catch(() => instantiating(module));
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
    const buffer = new ArrayBuffer(pages * PAGE);
    const exports = instantiate({ env: { memory: { buffer }, ...imports } }) as Exports;
    return { exports, views: viewsOf(buffer), buffer };
  };
}

export async function withSparesIfNeeded(instantiate: Instantiate): Promise<Instantiate> {
  const module = instantiate.program?.[0];
  return module && needsSpares(module) ? instantiatingAhead(module, await openJs()) : instantiate;
}
