// Making instances of a WebAssembly kernel.

import { type ResultObject, instantiateSync } from '@assemblyscript/loader';
import type { Exports, Instantiate, Views } from './kernel.js';

export function partsOf(
  loaded: ResultObject & { exports: Views },
  memory: WebAssembly.Memory,
): ReturnType<Instantiate> {
  // Calls pass by the loader's wrappers, which gather their arguments into an array: that is garbage, and doubles a call's cost.
  const exports = loaded.instance.exports as unknown as Exports;
  return {
    exports,
    views: loaded.exports,
    buffer: memory.buffer,
    detach: () => (memory.grow(0), memory.buffer),
  };
}

/** With `bytes`, each memory after the first gets a module of its own. */
export function instantiating(module: WebAssembly.Module, bytes?: BufferSource): Instantiate {
  // The loader would mistake a module from another realm, such as an iframe, for bytes.
  if (!(module instanceof WebAssembly.Module)) Object.setPrototypeOf(module, WebAssembly.Module.prototype);

  let isUsed = false;
  const instantiate: Instantiate = (pages, imports) => {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const loaded = instantiateSync(isUsed && bytes ? bytes : module, { env: { memory, ...imports } });
    isUsed = true;
    return partsOf(loaded, memory);
  };
  instantiate.program = [module, bytes];
  return instantiate;
}
