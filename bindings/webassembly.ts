// Making instances of a WebAssembly kernel. This is a chunk of its own, which the js backend does not fetch, so it imports
// no values from the other bindings.

import evaluateLoader from './generated/loader.js';
import type { Exports, Instantiate } from './kernel.js';

export { unpack } from './packing.js';

type Loader = ReturnType<typeof evaluateLoader>;

/** Null once it has failed. */
let loader: Loader | null | undefined;

/** The loader throws as it is evaluated if there is no `TextDecoder` for UTF-16, as in Jest with jsdom. */
function tryLoader(): Loader | null {
  try {
    return evaluateLoader();
  } catch {
    return null;
  }
}

/** Through AssemblyScript's loader, or directly where that cannot run. */
function createInstance(module: WebAssembly.Module, env: WebAssembly.ModuleImports): WebAssembly.Instance {
  if (loader === undefined) loader = tryLoader();
  // The loader would mistake a module from another realm, such as an iframe, for bytes.
  if (!loader || !(module instanceof WebAssembly.Module)) return new WebAssembly.Instance(module, { env });
  // The loader decodes a failed assertion. Its wrappers would double the cost of a call, so they are passed by.
  return loader.instantiateSync(module, { env: env as never }).instance;
}

/** With `bytes`, each memory after the first gets a module of its own. */
export function instantiating(module: WebAssembly.Module, bytes?: BufferSource): Instantiate {
  let isUsed = false;
  const instantiate: Instantiate = (pages, imports) => {
    const own = isUsed && bytes ? new WebAssembly.Module(bytes) : module;
    isUsed = true;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = createInstance(own, { memory, ...imports });
    return { exports: exports as unknown as Exports, buffer: memory.buffer };
  };
  instantiate.program = [module, bytes];
  return instantiate;
}
