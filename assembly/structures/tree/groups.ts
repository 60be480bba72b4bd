// A tree's groups, for batch queries: its leaves, and branches that are small and fill one range of slots.

import { MAX_GROUP } from '../../base/limits';
import { Context } from '../../context/context';
import { GroupTask } from '../group';
import { Link, SCATTERED } from './node';

/**
 * Gives the task the groups below a link. Counting the items in the tree's order, only the groups whose first item is
 * from `from` to `to` are given, so that a batch can be cut into parts.
 */
// prettier-ignore
export function forEachLeaf(
  ctx: Context, link: Link, from: i32, to: i32, largestBranch: i32, task: GroupTask, subject: usize,
): void {
  if (to <= 0 || from >= link.count) return;
  if (link.isLeaf || (link.count <= largestBranch && link.rangeStart != SCATTERED)) {
    for (let first = 0; first < min(to, link.count); first += MAX_GROUP) {
      const start = link.firstSlot + first;
      if (first >= from) task(ctx, subject, start, min(start + MAX_GROUP, link.firstSlot + link.count), true);
    }
    return;
  }
  for (let lane = 0, before = 0; lane < 4; lane++) {
    const child = link.child.link(lane);
    forEachLeaf(ctx, child, from - before, to - before, largestBranch, task, subject);
    before += child.count;
  }
}
