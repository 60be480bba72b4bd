import { Near } from '../query/near';
import { MISS } from '../select/list';
import { fromBits, greater, root, unitBall } from '../shape/numbers';
import { dimsOf, is3D } from '../shape/tags';
import { Link } from './node';
import { Tree } from './tree';
import { firstFrame } from './walk';

/** The radius of a ball that holds a share of the items spread through a box, however flat or thin the box is. */
@inline function radiusForShare<D>(link: Link, row: i32, share: f32): f32 {
  const x = link.hi(row) - link.lo(row);
  const y = link.hi(row + 1) - link.lo(row + 1);
  const z = is3D<D>() ? link.hi(row + 2) - link.lo(row + 2) : <f32>0;
  const onLine = (share * greater(greater(x, y), z)) / 2;
  const onFace = sqrt((share * greater(x * y, z * greater(x, y))) / unitBall(2));
  const flat = greater(onLine, onFace);
  return is3D<D>() ? greater(flat, root((share * x * y * z) / unitBall(3), 3)) : flat;
}

/** A radius around the probe that may hold `wanted` items, from the nearest subtree that is just big enough to tell. */
export function guessInTree<D>(tree: Tree, wanted: i32): f32 {
  let link = tree.root;
  let key = 0;
  while (!link.isLeaf) {
    firstFrame.open<Near, D>(link.child);
    const lane = firstFrame.bestLane;
    if (firstFrame.keys[lane] == MISS) return Infinity;
    key = max(firstFrame.keys[lane], 0);
    if (2 * link.child.link(lane).count < wanted) break;
    link = link.child.link(lane);
  }
  return fromBits(key) + radiusForShare<D>(link, tree.rows - dimsOf<D>(), <f32>wanted / <f32>link.count);
}
