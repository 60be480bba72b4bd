/** flatbush on the 2D rows. It cannot be updated, so rows that move rebuild it. */
import Flatbush from 'flatbush';
import type { World } from '../harness/world.js';
import { against, orientedPairs, sweeps } from './flatbush-exact.js';
import { IdList, returning, type Player } from './player.js';

function build({ positions, task, scene: { halfSizes } }: World, nodeSize?: number): Flatbush {
  const index = new Flatbush(task.count, nodeSize, Float32Array);
  for (let i = 0; i < positions.length; i += 2) {
    const x = positions[i];
    const y = positions[i + 1];
    if (halfSizes) index.add(x - halfSizes[i], y - halfSizes[i + 1], x + halfSizes[i], y + halfSizes[i + 1]);
    else index.add(x, y, x, y);
  }
  index.finish();
  return index;
}

/** Asking for each item in the tree's own order keeps the cache warm. */
function inTreeOrder(index: Flatbush): number[] {
  return index.search(-Infinity, -Infinity, Infinity, Infinity);
}

function crowd(world: World, nodeSize?: number): Player {
  const { count, k } = world.task;
  const found = new Uint32Array(count * k);
  return returning(() => {
    const { positions } = world;
    const index = build(world, nodeSize);
    for (const id of inTreeOrder(index)) {
      const near = index.neighbors(positions[2 * id], positions[2 * id + 1], k + 1);
      for (let i = 0, taken = 0; taken < k; i++) if (near[i] !== id) found[id * k + taken++] = near[i];
    }
    return found;
  });
}

function overlaps(world: World, nodeSize?: number): Player {
  const halfSizes = world.scene.halfSizes!;
  const pairs = new IdList();
  let asker = 0;
  const collect = (id: number): boolean => {
    if (id > asker) pairs.pushPair(asker, id);
    return false;
  };
  return returning(() => {
    const { positions } = world;
    const { fround } = Math;
    const index = build(world, nodeSize);
    pairs.clear();
    for (asker of inTreeOrder(index)) {
      const x = positions[2 * asker];
      const y = positions[2 * asker + 1];
      const halfX = halfSizes[2 * asker];
      const halfY = halfSizes[2 * asker + 1];
      index.search(fround(x - halfX), fround(y - halfY), fround(x + halfX), fround(y + halfY), collect);
    }
    return pairs.view();
  });
}

export function play(world: World, nodeSize?: number): Player {
  const { places, task } = world;
  const { work, k } = task;
  if (work === 'frame') {
    return returning((call) => {
      const { x, y } = world.place(call);
      return build(world, nodeSize).neighbors(x, y, k);
    });
  }
  if (work === 'crowd') return crowd(world, nodeSize);
  if (work === 'sweep') return sweeps(world, nodeSize);
  if (work === 'against') return against(world, nodeSize);
  if (work === 'pairs') return (task.isOriented ? orientedPairs : overlaps)(world, nodeSize);
  const windows = world.windows();
  const search = (index: Flatbush, { min, max }: (typeof windows)[number]): number[] =>
    index.search(min.x, min.y, max.x, max.y);
  if (work === 'build')
    return returning((call) => search(build(world, nodeSize), windows[call % task.places]));
  const index = build(world, nodeSize);
  if (work === 'box') return returning((call) => search(index, windows[call]));
  return returning((call) => index.neighbors(places[call].x, places[call].y, k));
}
