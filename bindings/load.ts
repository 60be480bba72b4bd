// Checking the options of `load`, and making the object that creates indexes.

import { FASTEST_FIRST, chooseBackend } from './choose-backend.js';
import { Config } from './config.js';
import type { Checks } from './index-state.js';
import { checkChoice, checkKeys, checkObject, refuseType } from './refuse.js';
import { Index } from './spatial-index.js';
import { ChangeTracker } from './tracker.js';
import type { IndexOptions } from './types/creation.js';
import type { LoadOptions, Spatial } from './types/loading.js';
import { OptionChecker } from './unknown-options.js';

/** Loads the kernel, on the fastest backend that runs here unless one is named. */
export async function load(options: LoadOptions = {}): Promise<Spatial> {
  checkObject('options', options);
  checkKeys(options, ['backend', 'wasm', 'debug'], 'load');
  const { backend: asked = 'auto', wasm = {}, debug = false } = options;
  checkChoice('backend', asked, ['auto', ...FASTEST_FIRST]);
  checkObject('wasm', wasm);
  checkKeys(wasm, ['simd', 'scalar'], 'wasm');
  if (typeof debug !== 'boolean') refuseType('debug', debug, 'true or false');

  const { arenas, backend, fallbackReason } = await chooseBackend(asked, wasm);
  const checks: Checks = { options: new OptionChecker(debug) };
  if (debug) checks.ArrayWatcher = (await import('./debug.js')).ArrayWatcher;
  const createIndex = (options: IndexOptions): Index => new Index(arenas, new Config(options), checks);
  return Object.freeze({
    backend,
    fallbackReason,
    createIndex: createIndex as unknown as Spatial['createIndex'],
    createTracker: (() => new ChangeTracker(arenas, checks)) as unknown as Spatial['createTracker'],
  });
}
