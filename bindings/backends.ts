// The three ways to run the kernel. Each is in a chunk of its own, fetched only when chosen.

import { needsModulePerMemory } from './engine.js';
import { createInstance } from './instance.js';
import { type Exports, type Instantiate, PAGE } from './kernel.js';
import { unpack } from './packing.js';
import type { WasmSource } from './types/loading.js';
import { type Flavor, compileHosted } from './wasm-source.js';

function instantiating(nextModule: () => WebAssembly.Module): Instantiate {
  return (pages, imports) => {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = createInstance(nextModule(), { memory, ...imports });
    return { exports: exports as unknown as Exports, buffer: memory.buffer };
  };
}

async function openCompiled(module: WebAssembly.Module, bytes: BufferSource): Promise<Instantiate> {
  if (!(await needsModulePerMemory())) return instantiating(() => module);
  const unused = [module];
  return instantiating(() => unused.pop() ?? new WebAssembly.Module(bytes));
}

export async function fetchEmbedded(flavor: Flavor): Promise<BufferSource> {
  const chunk = await (flavor === 'simd' ? import('./generated/simd.js') : import('./generated/scalar.js'));
  return unpack(chunk.default);
}

export async function openBytes(bytes: BufferSource): Promise<Instantiate> {
  return openCompiled(await WebAssembly.compile(bytes), bytes);
}

export async function openHosted(source: WasmSource, flavor: Flavor): Promise<Instantiate> {
  const { module, bytes } = await compileHosted(source, flavor);
  if (bytes) return openCompiled(module, bytes);
  const shared = instantiating(() => module);
  if (!(await needsModulePerMemory())) return shared;
  // A module cannot be copied, but the embedded bytes are of the same release. A game that brings its own
  // module may not have deployed them.
  return fetchEmbedded(flavor)
    .then(openBytes)
    .catch(() => shared);
}

export async function openJs(): Promise<Instantiate> {
  const { default: instantiate } = await import('./generated/js.js');
  return (pages, imports) => {
    const buffer = new ArrayBuffer(pages * PAGE);
    return { exports: instantiate({ env: { memory: { buffer }, ...imports } }) as Exports, buffer };
  };
}
