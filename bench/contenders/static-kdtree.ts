/** static-kdtree on `knn10-3d`. */
import ndarray from 'ndarray';
import createTree from 'static-kdtree';
import type { World } from '../harness/world.js';
import { returning, type Player } from './player.js';

export function play({ positions, scene: { places }, task: { count, dims, k } }: World): Player {
  // Given an ndarray, it keeps float32 storage.
  const tree = createTree(ndarray(positions, [count, dims]));
  return returning((call) => tree.knn(places[call], k));
}
