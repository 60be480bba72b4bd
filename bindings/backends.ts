// The three ways to run the kernel. Each is in a chunk of its own, fetched only when chosen.

import { type Flavor, needsModulePerMemory } from './engine.js';
import { type Exports, type Instantiate, PAGE } from './kernel.js';
import { refuseType } from './refuse.js';
import type { WasmSource } from './types/loading.js';

async function openCompiled(module: WebAssembly.Module, bytes?: BufferSource): Promise<Instantiate> {
  const { instantiating } = await import('./webassembly.js');
  return instantiating(module, (await needsModulePerMemory()) ? bytes : undefined);
}

export async function fetchEmbedded(flavor: Flavor): Promise<BufferSource> {
  const [{ unpack }, chunk] = await Promise.all([
    import('./webassembly.js'),
    flavor === 'simd' ? import('./generated/simd.js') : import('./generated/scalar.js'),
  ]);
  return unpack(chunk.default);
}

export async function openBytes(bytes: BufferSource): Promise<Instantiate> {
  return openCompiled(await WebAssembly.compile(bytes), bytes);
}

export async function openHosted(source: WasmSource, flavor: Flavor): Promise<Instantiate> {
  const [{ compileHosted }] = await Promise.all([import('./wasm-source.js'), import('./webassembly.js')]);
  const { module, bytes } = await compileHosted(source, flavor, refuseType);
  if (bytes || !(await needsModulePerMemory())) return openCompiled(module, bytes);
  // A module cannot be copied, but the embedded bytes are of the same release. A game that brings its own
  // module may not have deployed them.
  return fetchEmbedded(flavor)
    .then(openBytes)
    .catch(() => openCompiled(module));
}

export async function openJs(): Promise<Instantiate> {
  const { default: instantiate } = await import('./generated/js.js');
  return (pages, imports) => {
    const buffer = new ArrayBuffer(pages * PAGE);
    return { exports: instantiate({ env: { memory: { buffer }, ...imports } }) as Exports, buffer };
  };
}
