/** kdbush on the radius and pair rows. It cannot be updated, so rows that move rebuild it. */
import KDBush from 'kdbush';
import type { World } from '../harness/world.js';
import { IdList, returning, type Player } from './player.js';

function build({ positions, task }: World, nodeSize?: number): KDBush {
  const index = new KDBush(task.count, nodeSize, Float32Array);
  for (let i = 0; i < positions.length; i += 2) index.add(positions[i], positions[i + 1]);
  return index.finish();
}

function radius(world: World, nodeSize?: number): Player {
  const { places } = world;
  const { count, reach } = world.task;
  const index = build(world, nodeSize);
  const found = new Uint32Array(count);
  let length = 0;
  return {
    run(call) {
      length = index.withinInto(places[call].x, places[call].y, reach, found);
    },
    answer: () => found.subarray(0, length),
  };
}

function closePairs(world: World, nodeSize?: number): Player {
  const { count, reach } = world.task;
  const near = new Uint32Array(count);
  const pairs = new IdList();
  return returning(() => {
    const index = build(world, nodeSize);
    const { ids, coords } = index;
    pairs.clear();
    // Asking for each item in the tree's own order keeps the cache warm.
    for (let slot = 0; slot < count; slot++) {
      const id = ids[slot];
      const length = index.withinInto(coords[2 * slot], coords[2 * slot + 1], reach, near);
      for (let i = 0; i < length; i++) if (near[i] > id) pairs.pushPair(id, near[i]);
    }
    return pairs.view();
  });
}

export function play(world: World, nodeSize?: number): Player {
  return world.task.work === 'radius' ? radius(world, nodeSize) : closePairs(world, nodeSize);
}
