// Making instances of a WebAssembly kernel.

import type { Exports, Views } from './exports.js';
import type { Instance, Instantiate } from './kernel.js';

import { type ResultObject, instantiateSync } from '@assemblyscript/loader';

export function instanceOf(loaded: ResultObject & { exports: Views }, memory: WebAssembly.Memory): Instance {
  // Calls pass by the loader's wrappers, which gather their arguments into an array: that is garbage, and doubles a call's cost.
  return { exports: loaded.instance.exports as unknown as Exports, views: loaded.exports, memory };
}

function fixedMemory(pages: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: pages, maximum: pages });
}

/** With `bytes`, each memory after the first gets a module of its own. */
export function instantiating(
  module: WebAssembly.Module,
  bytes?: BufferSource,
  memoryOf = fixedMemory,
): Instantiate {
  // The loader would mistake a module from another realm, such as an iframe, for bytes.
  if (!(module instanceof WebAssembly.Module)) Object.setPrototypeOf(module, WebAssembly.Module.prototype);

  let isUsed = false;
  return (pages, imports) => {
    const memory = memoryOf(pages);
    const loaded = instantiateSync(isUsed && bytes ? bytes : module, { env: { memory, ...imports } });
    isUsed = true;
    return instanceOf(loaded, memory);
  };
}
