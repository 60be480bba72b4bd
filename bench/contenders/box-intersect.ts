import boxIntersect from 'box-intersect';
import type { World } from '../harness/world.js';
import { IdList, type Player } from './player.js';

export function play({ positions, scene, task }: World): Player {
  const halfSizes = scene.halfSizes!;
  const boxes = Array.from({ length: task.count }, () => [0.5, 0.5, 0.5, 0.5]);
  const pairs = new IdList();
  const collect = (a: number, b: number): void => pairs.pushPair(a, b);
  return {
    afterMove() {
      for (let i = 0; i < positions.length; i++) {
        const box = boxes[i >> 1];
        box[i & 1] = Math.fround(positions[i] - halfSizes[i]);
        box[2 + (i & 1)] = Math.fround(positions[i] + halfSizes[i]);
      }
    },
    run() {
      pairs.clear();
      boxIntersect(boxes, collect);
    },
    answer: () => pairs.view(),
  };
}
