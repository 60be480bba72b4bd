// The built kernels, for tests that put the real bindings together by hand.
import { readFileSync } from 'node:fs';
import { instantiating } from '../../bindings/abi/webassembly.js';

const modules = new Map<string, WebAssembly.Module>();

/** Makes instances of a file in build/, whose exports go through `replace(exports, buffer)`. */
export function instancesOf(build: string, replace = (exports) => exports) {
  const file = new URL(`../../build/${build}.wasm`, import.meta.url);
  if (!modules.has(build)) modules.set(build, new WebAssembly.Module(readFileSync(file)));
  const instantiate = instantiating(modules.get(build));
  return (pages, imports) => {
    const instance = instantiate(pages, imports);
    return { ...instance, exports: replace(instance.exports, instance.buffer) };
  };
}
