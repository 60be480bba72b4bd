// Checking the options of `load`, and making the object that creates indexes.

import { Limit } from '../../assembly/protocol.js';
import { createMesh, createWalls } from '../api/levels.js';
import { createTracker } from '../calls/tracker.js';
import { Config } from '../check/config.js';
import { checkChoice, checkKeys, checkObject, refuse, refuseType } from '../check/refuse.js';
import { ArrayWatcher } from '../debug/debug.js';
import { Arenas } from '../runtime/arenas.js';
import { Index } from '../saving/savable.js';
import { restore } from '../saving/saving.js';
import type { IndexOptions } from '../types/creation.js';
import type { LoadOptions, Spatial } from '../types/loading.js';
import { FASTEST_FIRST, chooseBackend } from './choose-backend.js';
import { needsModulePerMemory } from './engine.js';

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

  const { backend, fallbackReason, ...choice } = await chooseBackend(asked, wasm);
  const pool =
    threads === 1
      ? undefined
      : await new (await import('../threads/pool.js')).Pool().start(
          choice.arenas.instantiate,
          threads,
          await needsModulePerMemory(),
        );
  const arenas = pool?.instantiate ? new Arenas(pool.instantiate) : choice.arenas;
  const create = (config: Config): Index => new Index(arenas, config, debug ? ArrayWatcher : undefined);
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
    createWalls: createWalls.bind(undefined, create),
    createMesh: createMesh.bind(undefined, create),
    createTracker: () => createTracker(arenas),
    restore: (bytes: unknown) => restore(bytes, (config) => (arenas.renewFor(config.words), create(config))),
    dispose: () => pool?.dispose(),
  }) as unknown as Spatial;
}
