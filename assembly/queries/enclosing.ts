// `enclosing`: a point is inside a closed line if a ray from it crosses an odd number of that line's walls.

import { LARGEST } from '../base/numbers';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Index } from '../index/index';
import { walk } from '../index/walk';
import { enclosedLoop, itemLoop } from '../predicates/item-loop';
import { InRegion } from '../predicates/region';
import { List } from '../select/list';
import { sort } from '../select/sort';

/** Lists the walls whose bounds touch the ray along x. */
function listWallsAhead(ctx: Context, index: Index): void {
  for (let axis = 0; axis < 3; axis++) ctx.region.lo[axis] = ctx.region.hi[axis] = ctx.args.point[axis];
  ctx.region.hi[0] = 4 * LARGEST;
  // A mask chooses whole lines.
  ctx.mask = -1;
  ctx.test = itemLoop<InRegion>(ctx.items);
  ctx.testEnclosed = enclosedLoop();
  ctx.keepBy(Keeping.List, 0);
  walk<InRegion>(ctx, index);
}

/** Keeps those that the ray crosses or starts on. Each gets its line as its key, and the lowest bit of its id says that it starts on it. */
function keepCrossed(ctx: Context, index: Index): void {
  const walls = ctx.candidates;
  const point = ctx.args.point;
  const count = walls.count;
  walls.count = 0;
  for (let i = 0; i < count; i++) {
    const id = walls.ids[i];
    if (!(index.closedLayers[id] & ctx.args.mask)) continue;
    const ends = ctx.items.recordOf(id);
    const ax = <f64>ends[0] - point[0];
    const ay = <f64>ends[1] - point[1];
    const bx = <f64>ends[2] - point[0];
    const by = <f64>ends[3] - point[1];
    const area = ax * by - ay * bx;
    const isOn = area == 0 && ax * bx + ay * by <= 0;
    // A vertex on the ray counts as below it, so that it is crossed once or not at all.
    if (isOn || (ay > 0 != by > 0 && area > 0 == by > 0)) walls.push(index.arrays.lines[id] - 1, 2 * id + i32(isOn));
  }
}

/** Replaces the walls, which are in order of line, by the lines that hold the point. */
function listLines(walls: List): void {
  const count = walls.count;
  walls.count = 0;
  for (let first = 0, end = 0; first < count; first = end) {
    let isOn = 0;
    for (; end < count && walls.keys[end] == walls.keys[first]; end++) isOn |= walls.ids[end];
    if ((isOn | (end - first)) & 1) walls.ids[walls.count++] = walls.keys[first];
  }
}

export function enclosing(ctx: Context, index: Index): void {
  listWallsAhead(ctx, index);
  keepCrossed(ctx, index);
  sort(ctx.candidates, ctx.candidates.count, false);
  listLines(ctx.candidates);
}
