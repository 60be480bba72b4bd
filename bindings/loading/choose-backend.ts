// Taking the first backend that runs here and answers rightly.

import type { Instantiate } from '../abi/kernel.js';
import { Config } from '../check/config.js';
import { Arenas } from '../runtime/arenas.js';
import { Index } from '../saving/savable.js';
import type { Backend, LoadOptions, WasmSource } from '../types/loading.js';
import { fetchEmbedded, openBytes, openHosted, openJs } from './backends.js';
import { type Flavor, obstacleTo } from './engine.js';
import { compileHosted } from './wasm-source.js';

export const FASTEST_FIRST = ['simd', 'scalar', 'js'] as const;

export interface Choice {
  arenas: Arenas;
  backend: Backend;
  fallbackReason: string | undefined;
}

/** A backend ready for use, or the reason why it cannot run. */
type Outcome = Arenas | string;

/** Safari 16.4 and 16.5 are reported to compute SIMD wrongly, so a backend is tried before it is trusted. */
function answersRightly(arenas: Arenas): boolean {
  const index = new Index(arenas, new Config({ capacity: 6, structure: 'quadtree', leafSize: 2 }));
  index.buildFrom([9, 12, -3, 4, 8, -6, 0, 1, -5, -12, 40, 9]);
  const { ids, distances } = index.nearest([0, 0], 5);
  index.dispose();
  return ids.join() === '3,1,2,4,0' && distances.join() === '1,5,10,13,15';
}

async function tryOut(backend: Backend, opening: Instantiate | Promise<Instantiate>): Promise<Outcome> {
  const name = backend === 'simd' ? 'WebAssembly SIMD' : `the ${backend} backend`;
  try {
    const arenas = new Arenas(await opening);
    return answersRightly(arenas) ? arenas : `this engine computes wrong results with ${name}`;
  } catch (error) {
    return `this engine fails to run ${name} (${error})`;
  }
}

/** A chunk that cannot be fetched is a broken deployment, so that rejects. */
async function tryEmbedded(flavor: Flavor): Promise<Outcome> {
  return (await obstacleTo(flavor)) ?? tryOut(flavor, openBytes(await fetchEmbedded(flavor)));
}

/** A bad file is the game's mistake, and is not hidden by stepping down. */
async function tryHosted(flavor: Flavor, source: WasmSource): Promise<Outcome> {
  // A module is compiled already, and so may run where compiling is forbidden.
  const isModule =
    typeof WebAssembly !== 'undefined' && {}.toString.call(source) === '[object WebAssembly.Module]';
  const obstacle = isModule ? undefined : await obstacleTo(flavor);
  if (obstacle) return obstacle;
  const outcome = await tryOut(flavor, openHosted(await compileHosted(source, flavor), flavor));
  // The embedded copy shows whether the file or the engine is at fault.
  if (typeof outcome === 'string' && typeof (await tryEmbedded(flavor)) !== 'string') {
    throw new Error(`wasm.${flavor} fails where the embedded copy runs, and may be damaged: ${outcome}`);
  }
  return outcome;
}

async function tryBackend(backend: Backend, wasm: NonNullable<LoadOptions['wasm']>): Promise<Outcome> {
  if (backend === 'js') return tryOut(backend, await openJs());
  const source = wasm[backend];
  return source === undefined ? tryEmbedded(backend) : tryHosted(backend, source);
}

export async function chooseBackend(
  asked: Backend | 'auto',
  wasm: NonNullable<LoadOptions['wasm']>,
): Promise<Choice> {
  const obstacles = new Set<string>();
  for (const backend of asked === 'auto' ? FASTEST_FIRST : [asked]) {
    const outcome = await tryBackend(backend, wasm);
    if (typeof outcome !== 'string')
      return { arenas: outcome, backend, fallbackReason: [...obstacles].join('; ') || undefined };
    obstacles.add(outcome);
  }
  throw new Error(`backend '${asked}' cannot run: ${[...obstacles].join('; ')}`);
}
