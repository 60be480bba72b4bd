import RBush from 'rbush';
import knn from 'rbush-knn';
import type { World } from '../harness/world.js';
import { churning, type Player } from './player.js';

export function play(world: World): Player {
  const { positions, task } = world;
  const items = Array.from({ length: task.count }, (_, id) => {
    const [x, y] = positions.subarray(2 * id, 2 * id + 2);
    return { minX: x, minY: y, maxX: x, maxY: y, id };
  });
  const tree = new RBush<(typeof items)[number]>().load(items);
  const move = (id: number): void => {
    const item = items[id];
    tree.remove(item);
    item.minX = item.maxX = positions[2 * id];
    item.minY = item.maxY = positions[2 * id + 1];
    tree.insert(item);
  };
  return churning(world, move, ({ x, y }) => knn(tree, x, y, 1)[0].id);
}
