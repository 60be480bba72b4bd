// Finding the cells of a batch's queries ahead of their walks, with a query in each lane.
//
// On its own, a small query waits on a long chain of divisions and conversions before it can read a cell. Here those of
// many queries overlap. A plan has the very cells that the walk would find, so one lane can do without.

import { F, I, Ints, LANES, M, Mask } from 'lanes';
import { PLANNED_AT_ONCE } from '../../base/limits';
import { paddedLanes } from '../../base/numbers';
import { Reals } from '../../base/pointer';
import { Grid, Level } from './grid';

/** A ray or planes test all the items in so many cells, and bisect any more. A power of two. */
export const SMALL_RANGE = 128;

/** Cells along x and y together from which it pays to see whether a ball lies mostly outside the grid. */
export const WIDE_RANGE = 40;

/** The cells that one query looks at in one level. */
@unmanaged
export class CellPlan {
  /** The bucket of the least corner. */
  first: i32;
  length: i32;
  /** 0 if there are none, and negative if they are left to the walk. */
  rows: i32;
  planes: i32;

  @inline from(count: i32): CellPlan {
    return changetype<CellPlan>(changetype<usize>(this) + count * offsetof<CellPlan>());
  }

  /** The plans for the coarse level follow all those for the fine. */
  @inline ofLevel(level: Level): CellPlan {
    return this.from(level.sizeClass * PLANNED_AT_ONCE);
  }
}

export const PLANS_BYTES = 2 * PLANNED_AT_ONCE * offsetof<CellPlan>();

/** What a query covers: all within a distance of a point. */
@unmanaged
export class Cover {
  @inline get point(): Reals {
    return changetype<Reals>(this);
  }

  @inline get distanceAt(): usize {
    return this.point.at(3);
  }
}

export const COVER_BYTES = 16;

@inline function exceeds(a: Ints, b: Ints, limit: i32): Mask {
  return F.less(F.splat(<f32>limit), F.mul(F.fromInts(a), F.fromInts(b)));
}

/** Plans `count` queries, whose covers lie in a row, in a level of a grid that is not hierarchical. */
export function planCells(grid: Grid, level: Level, cover: Cover, count: i32, plans: CellPlan): void {
  assert(level.sizeClass < 2, 'plans have space for two levels');
  const one = I.splat(1);
  for (let i = 0; i < count; i += LANES, cover = changetype<Cover>(changetype<usize>(cover) + LANES * COVER_BYTES)) {
    const distance = F.add(F.gather(cover.distanceAt, COVER_BYTES), F.splat(level.largestSize));
    let isApart = I.splat(0);
    let offset = isApart;
    let length = one;
    let rows = one;
    let planes = one;
    for (let axis = grid.dims - 1; axis >= 0; axis--) {
      const x = F.gather(cover.point.at(axis), COVER_BYTES);
      const reach = paddedLanes(distance, x);
      const lo = F.max(F.sub(x, reach), F.splatAt(grid.extent.lo.at(axis)));
      const hi = F.min(F.add(x, reach), F.splatAt(grid.extent.hi.at(axis)));
      const first = grid.coordinates(lo, axis, level.cellSize);
      isApart = M.or(isApart, F.less(hi, lo));
      offset = I.add(offset, I.mul(first, I.splat(axis == 0 ? 1 : axis == 1 ? level.strideY : level.strideZ)));
      planes = rows;
      rows = length;
      length = I.min(I.add(I.sub(grid.coordinates(hi, axis, level.cellSize), first), one), I.splat(2 * SMALL_RANGE));
    }

    let isHard = M.or(exceeds(I.mul(length, rows), planes, SMALL_RANGE), exceeds(I.add(length, rows), one, WIDE_RANGE));
    if (level.isHashed) {
      // Cells that may share a bucket.
      isHard = M.or(isHard, exceeds(length, one, level.strideY));
      isHard = M.or(isHard, exceeds(rows, I.splat(level.strideY), level.strideZ));
      isHard = M.or(isHard, exceeds(planes, I.splat(level.strideZ), level.buckets));
    }
    const first = I.add(I.and(offset, I.splat(level.wrapMask)), I.splat(level.firstBucket));
    rows = I.zeroOr(isApart, I.choose(isHard, I.splat(-1), rows));
    I.zipFour(changetype<usize>(plans.ofLevel(level).from(i)), first, length, rows, planes);
  }
}
