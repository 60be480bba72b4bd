/** Getting a level's BVH ready, and asking it one query: from saved bytes, or by building it. */
import type { Spatial, SpatialIndex } from 'nearfield';
import type { Ours } from '../harness/task.js';
import type { World } from '../harness/world.js';
import { returning, type Player } from './player.js';

export function restoring(spatial: Spatial, { task, scene, places }: World, { builds }: Ours): Player {
  const { count, split } = task;
  function create(): SpatialIndex {
    const index = spatial.createIndex({
      capacity: count,
      structure: 'bvh',
      split,
      axes: 'xyz',
      shape: 'box',
    });
    index.positions.set(scene.positions);
    index.halfSizes.set(scene.halfSizes!);
    index.build(count);
    return index;
  }

  let level = create();
  const bytes = level.save();
  return returning(() => {
    if (builds === 'again') level.build(count);
    else {
      level.dispose();
      level = builds ? create() : spatial.restore(bytes);
    }
    return level.nearest(places[0], 10).ids;
  });
}
