// Checking the options of `load`, and making the object that creates indexes.

import { Limit } from '../../assembly/protocol.js';
import { FASTEST_FIRST, chooseBackend } from './choose-backend.js';
import { Config } from '../check/config.js';
import { ArrayWatcher } from '../debug/debug.js';
import type { Checks } from '../calls/index-state.js';
import { checkChoice, checkKeys, checkObject, refuse, refuseType } from '../check/refuse.js';
import { restore } from '../saving/saving.js';
import { Index } from '../api/spatial-index.js';
import { createTracker } from '../calls/tracker.js';
import type { IndexOptions } from '../types/creation.js';
import type { LoadOptions, Spatial } from '../types/loading.js';

/** Loads the kernel, on the fastest backend that runs here unless one is named. */
export async function load(options: LoadOptions = {}): Promise<Spatial> {
  checkObject('options', options);
  checkKeys(options, ['backend', 'wasm', 'debug', 'threads'], 'load');
  const { backend: asked = 'auto', wasm = {}, debug = false, threads = 1 } = options;
  checkChoice('backend', asked, ['auto', ...FASTEST_FIRST]);
  checkObject('wasm', wasm);
  checkKeys(wasm, ['simd', 'scalar'], 'wasm');
  if (typeof debug !== 'boolean') refuseType('debug', debug, 'true or false');
  if (threads !== 'auto' && !(Number.isInteger(threads) && threads >= 1 && threads <= Limit.Threads))
    refuse('threads', threads, `'auto' or an integer from 1 to ${Limit.Threads}`);

  const { arenas, backend, fallbackReason } = await chooseBackend(asked, wasm);
  const checks: Checks = {};
  if (debug) checks.ArrayWatcher = ArrayWatcher;
  const pool =
    threads === 1 ? undefined : await (await import('../threads/pool.js')).startPool(arenas, threads);
  const create = (config: Config): Index => new Index(arenas, config, checks);
  return Object.freeze({
    backend,
    fallbackReason,
    get threads() {
      return pool?.threads ?? 1;
    },
    get threadsFallbackReason() {
      return pool?.fallbackReason;
    },
    createIndex: (options: IndexOptions) => create(new Config(options)),
    createTracker: () => createTracker(arenas),
    restore: (bytes: unknown) => restore(bytes, (config) => (arenas.renewFor(config.words), create(config))),
    dispose: () => pool?.dispose(),
  }) as unknown as Spatial;
}
