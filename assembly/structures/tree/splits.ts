// The splits of a k-d tree or a BVH as a list, from which it can be built again with no partitioning. docs/format.md has the
// rules. A saved list may hold anything, so each split is checked against the items before it is used.

import { F, LANES, M } from 'lanes';
import { Reals, Words } from '../../base/pointer';
import { Link, Node } from './node';
import { MAX_BALANCED_DEPTH, Tree } from './tree';

/** Appends the splits below one, two or four lanes from `link` on, and returns the list's new end. */
export function listSplits(tree: Tree, link: Link, lanes: i32, list: Words): Words {
  if (lanes == 1) return link.isLeaf ? list : listSplits(tree, link.child.link(0), 4, list);
  const node = link.node;
  const half = lanes >> 1;
  const other = node.link(link.lane + half);
  const lower = link.count + (half - 1) * node.link(1).count;
  const upper = other.count + (half - 1) * node.link(3).count;
  // Changes can leave splits that no build would make.
  if (lower && upper && lower + upper > tree.leafSize) {
    list[0] = (lower << 2) | node.axes[lanes == 4 ? 0 : 1 + (link.lane >> 1)];
    list = list.from(1);
  }
  return listSplits(tree, other, half, listSplits(tree, link, half, list));
}

/** The least of some numbers, each times `sign`. */
function leastOf(numbers: Reals, count: i32, sign: f32): f32 {
  const signs = F.splat(sign);
  // The last vector first, so that the loop needs no mask.
  let i = (count - 1) & -LANES;
  let least = F.choose(M.first(count - i), F.mul(F.load(numbers.at(i)), signs), F.splat(Infinity));
  // Four at a time, or each comparison would wait for the last.
  for (; LANES > 1 && i >= 4 * LANES; i -= 4 * LANES) {
    const next = numbers.from(i - 4 * LANES);
    const low = F.min(F.mul(F.load(next.at(0)), signs), F.mul(F.load(next.at(LANES)), signs));
    const high = F.min(F.mul(F.load(next.at(2 * LANES)), signs), F.mul(F.load(next.at(3 * LANES)), signs));
    least = F.min(least, F.min(low, high));
  }
  while ((i -= LANES) >= 0) least = F.min(least, F.mul(F.load(numbers.at(i)), signs));
  // Adding 0 turns -0 into 0, since backends would disagree on the sign.
  return F.least(least) + 0;
}

/** Makes the next saved split a node's plane, and returns the size of the lower part. If it does not fit, the list ends: 0. */
export function takeSplit(tree: Tree, node: Node, plane: i32, start: i32, count: i32, level: i32): i32 {
  const lower = tree.savedSplits[0] >> 2;
  const axis = tree.savedSplits[0] & 3;
  tree.savedSplits = tree.savedSplits.from(1);
  tree.savedSplitCount--;
  const isAffordable = lower == count >> 1 || (level < MAX_BALANCED_DEPTH && !tree.isShortOfNodes);
  if (lower > 0 && lower < count && axis < tree.dims && isAffordable) {
    const centres = tree.slots.field(axis).from(start);
    const at = leastOf(centres.from(lower), count - lower, 1);
    node.setPlane(plane, axis, at);
    if (-leastOf(centres, lower, -1) <= at) return lower;
  }
  return (tree.savedSplitCount = 0);
}
