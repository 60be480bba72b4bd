/** bvh.js on the ray and frustum rows. */
import { BVH, HybridBuilder } from 'bvh.js';
import type { World } from '../harness/world.js';
import { IdList, type Player } from './player.js';

export function play({ positions, scene, task }: World): Player {
  const { aims } = scene;
  const halfSizes = scene.halfSizes!;
  const ids = Array.from({ length: task.count }, (_, id) => id);
  const boxes = ids.map((id) => {
    const box = new Float32Array(6);
    for (let axis = 0; axis < 3; axis++) {
      box[2 * axis] = positions[3 * id + axis] - halfSizes[3 * id + axis];
      box[2 * axis + 1] = positions[3 * id + axis] + halfSizes[3 * id + axis];
    }
    return box;
  });
  const tree = new BVH<object, number>(new HybridBuilder());
  tree.createFromArray(ids, boxes);

  const origins = scene.places.map((place) => new Float32Array(place));
  const found = new IdList();
  const collectId = (id: number): void => found.push(id);
  const collectLeaf = (leaf: { object?: number }): void => found.push(leaf.object!);
  const castsRays = task.work === 'ray';
  return {
    run(call) {
      found.clear();
      if (castsRays) tree.rayIntersections(aims[call], origins[call], collectId);
      else tree.frustumCulling(aims[call], collectLeaf);
    },
    answer: () => found.view(),
  };
}
