/** d3-quadtree on `closest` and `churn`. */
import { quadtree } from 'd3-quadtree';
import type { Place, World } from '../harness/world.js';
import { churning, returning, type Player } from './player.js';

export function play(world: World): Player {
  const { positions, places, task } = world;
  const items = Array.from({ length: task.count }, (_, id) => ({
    id,
    x: positions[2 * id],
    y: positions[2 * id + 1],
  }));
  const tree = quadtree(
    items,
    (item) => item.x,
    (item) => item.y,
  );
  const closest = ({ x, y }: Place): number => tree.find(x, y)!.id;
  const move = (id: number): void => {
    const item = items[id];
    tree.remove(item);
    item.x = positions[2 * id];
    item.y = positions[2 * id + 1];
    tree.add(item);
  };
  if (task.work === 'churn') return churning(world, move, closest);
  const found = new Uint32Array(1);
  return returning((call) => {
    found[0] = closest(places[call]);
    return found;
  });
}
