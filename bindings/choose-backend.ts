// Taking the first backend that runs here and answers rightly.

import { Arenas } from './arena.js';
import { obstacleTo, openBackend } from './backends.js';
import { Config } from './config.js';
import { Index } from './spatial-index.js';
import type { Backend, LoadOptions } from './types/loading.js';

export const FASTEST_FIRST = ['simd', 'scalar', 'js'] as const;

export interface Choice {
  arenas: Arenas;
  backend: Backend;
  fallbackReason: string | undefined;
}

/** Safari 16.4 and 16.5 are reported to compute SIMD wrongly, so a backend is tried before it is trusted. */
function answersRightly(arenas: Arenas): boolean {
  const index = new Index(arenas, new Config({ capacity: 6, structure: 'quadtree', leafSize: 2 }));
  index.buildFrom([9, 12, -3, 4, 8, -6, 0, 1, -5, -12, 40, 9]);
  const { ids, distances } = index.nearest([0, 0], 5);
  index.dispose();
  return ids.join() === '3,1,2,4,0' && distances.join() === '1,5,10,13,15';
}

export async function chooseBackend(
  asked: Backend | 'auto',
  wasm: NonNullable<LoadOptions['wasm']>,
): Promise<Choice> {
  const obstacles = new Set<string>();
  for (const backend of asked === 'auto' ? FASTEST_FIRST : [asked]) {
    const obstacle = await obstacleTo(backend);
    if (obstacle) {
      obstacles.add(obstacle);
      continue;
    }
    // A hosted file that fails is the game's mistake, and is not hidden by stepping down.
    const arenas = new Arenas(await openBackend(backend, backend === 'js' ? undefined : wasm[backend]));
    if (answersRightly(arenas))
      return { arenas, backend, fallbackReason: [...obstacles].join('; ') || undefined };
    obstacles.add(
      `this engine computes wrong results with ${backend === 'simd' ? 'WebAssembly SIMD' : `the ${backend} backend`}`,
    );
  }
  throw new Error(`backend '${asked}' cannot run: ${[...obstacles].join('; ')}`);
}
