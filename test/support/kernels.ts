// The built kernels, for tests that put the real bindings together by hand.
import { readFileSync } from 'node:fs';
import { instantiating } from '../../bindings/abi/webassembly.js';
import { Config } from '../../bindings/check/config.js';
import * as results from '../../bindings/results/results.js';
import { Arenas } from '../../bindings/runtime/arenas.js';
import { Index } from '../../bindings/saving/savable.js';
import { restore } from '../../bindings/saving/saving.js';

const modules = new Map<string, WebAssembly.Module>();

export function moduleOf(build: string) {
  const file = new URL(`../../build/${build}.wasm`, import.meta.url);
  if (!modules.has(build)) modules.set(build, new WebAssembly.Module(readFileSync(file)));
  return modules.get(build);
}

/** Makes instances of a file in build/, whose exports go through `replace(exports, buffer)`. */
export function instancesOf(build: string, replace = (exports) => exports) {
  const instantiate = instantiating(moduleOf(build));
  return (pages, imports) => {
    const instance = instantiate(pages, imports);
    return { ...instance, exports: replace(instance.exports, instance.memory.buffer) };
  };
}

/** What `load` returns, over these instances. */
export function spatialOver(instantiate) {
  const arenas = new Arenas(instantiate);
  const create = (config) => new Index(arenas, config);
  return {
    results,
    createIndex: (options) => create(new Config(options)),
    restore: (bytes) => restore(bytes, create),
  };
}
