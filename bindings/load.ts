import { Arenas } from './arena.js';
import { obstacleTo, openBackend } from './backends.js';
import { Config } from './config.js';
import { checkChoice, checkKeys, checkObject } from './refuse.js';
import { Index } from './spatial-index.js';
import type { IndexOptions } from './types/creation.js';
import type { Backend, LoadOptions, Spatial } from './types/loading.js';

const FASTEST_FIRST = ['simd', 'scalar', 'js'] as const;

/** Safari 16.4 and 16.5 are reported to compute SIMD wrongly, so a backend is tried before it is trusted. */
function answersRightly(arenas: Arenas): boolean {
  const index = new Index(arenas, new Config({ capacity: 6, structure: 'quadtree', leafSize: 2 }));
  index.buildFrom([9, 12, -3, 4, 8, -6, 0, 1, -5, -12, 40, 9]);
  const { ids, distances } = index.nearest([0, 0], 5);
  index.dispose();
  return ids.join() === '3,1,2,4,0' && distances.join() === '1,5,10,13,15';
}

/** Loads the kernel, on the fastest backend that runs here unless one is named. */
export async function load(options: LoadOptions = {}): Promise<Spatial> {
  checkObject('options', options);
  checkKeys(options, ['backend', 'wasm'], 'load');
  const { backend: asked = 'auto', wasm = {} } = options;
  checkChoice('backend', asked, ['auto', ...FASTEST_FIRST]);
  checkObject('wasm', wasm);
  checkKeys(wasm, ['simd', 'scalar'], 'wasm');

  const obstacles = new Set<string>();
  for (const backend of asked === 'auto' ? FASTEST_FIRST : [asked]) {
    const obstacle = await obstacleTo(backend);
    if (obstacle) {
      obstacles.add(obstacle);
      continue;
    }
    // A hosted file that fails is the game's mistake, and is not hidden by stepping down.
    const arenas = new Arenas(await openBackend(backend, backend === 'js' ? undefined : wasm[backend]));
    if (answersRightly(arenas)) return spatialOn(arenas, backend, [...obstacles].join('; ') || undefined);
    obstacles.add(
      `this engine computes wrong results with ${backend === 'simd' ? 'WebAssembly SIMD' : `the ${backend} backend`}`,
    );
  }
  throw new Error(`backend '${asked}' cannot run: ${[...obstacles].join('; ')}`);
}

function spatialOn(arenas: Arenas, backend: Backend, fallbackReason: string | undefined): Spatial {
  const createIndex = (options: IndexOptions): Index => new Index(arenas, new Config(options));
  return Object.freeze({
    backend,
    fallbackReason,
    createIndex: createIndex as unknown as Spatial['createIndex'],
  });
}
