// Checking the options of `load`, and making the object that creates indexes.

import { FASTEST_FIRST, chooseBackend } from './choose-backend.js';
import { Config } from './config.js';
import { checkChoice, checkKeys, checkObject } from './refuse.js';
import { Index } from './spatial-index.js';
import type { IndexOptions } from './types/creation.js';
import type { LoadOptions, Spatial } from './types/loading.js';

/** Loads the kernel, on the fastest backend that runs here unless one is named. */
export async function load(options: LoadOptions = {}): Promise<Spatial> {
  checkObject('options', options);
  checkKeys(options, ['backend', 'wasm'], 'load');
  const { backend: asked = 'auto', wasm = {} } = options;
  checkChoice('backend', asked, ['auto', ...FASTEST_FIRST]);
  checkObject('wasm', wasm);
  checkKeys(wasm, ['simd', 'scalar'], 'wasm');

  const { arenas, backend, fallbackReason } = await chooseBackend(asked, wasm);
  const createIndex = (options: IndexOptions): Index => new Index(arenas, new Config(options));
  return Object.freeze({
    backend,
    fallbackReason,
    createIndex: createIndex as unknown as Spatial['createIndex'],
  });
}
