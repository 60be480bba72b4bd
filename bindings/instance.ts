// Making an instance of a compiled kernel: through AssemblyScript's loader, or directly where that cannot run.

import evaluateLoader from './generated/loader.js';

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

export function createInstance(
  module: WebAssembly.Module,
  env: WebAssembly.ModuleImports,
): WebAssembly.Instance {
  if (loader === undefined) loader = tryLoader();
  // The loader would mistake a module from another realm, such as an iframe, for bytes.
  if (!loader || !(module instanceof WebAssembly.Module)) return new WebAssembly.Instance(module, { env });
  // The loader decodes a failed assertion. Its wrappers would double the cost of a call, so they are passed by.
  return loader.instantiateSync(module, { env: env as never }).instance;
}
