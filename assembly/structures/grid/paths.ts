// Cutting the planned cells of a batch's sweeps into tiles: see predicates/path-loop.ts.

import { I, LANES } from 'lanes';
import { Path, PathTile } from '../../predicates/path-loop';
import { Grid } from './grid';
import { CellPlan } from './plan';

const DECLINED = changetype<PathTile>(0);

/** Returns the end of a range's tiles. It writes a vector of them whatever the range needs, so that its loop seldom turns. */
@inline function cutRange(start: i32, end: i32, path: Path, out: PathTile): PathTile {
  const next = out.from((end - start + LANES - 1) >>> ctz(LANES));
  do {
    const slots = I.add(I.splat(start), I.shiftLeft(I.from(0), ctz(LANES)));
    I.zipFour(changetype<usize>(out), slots, I.splat(end), I.splat(changetype<i32>(path)), slots);
    out = out.from(LANES);
  } while ((start += LANES * LANES) < end);
  return next;
}

/** Lists a path's tiles from `out` on, and returns their end: or null, if its cells need a walk or have over `most` slots. */
@inline export function listPathTiles(grid: Grid, plans: CellPlan, path: Path, most: i32, out: PathTile): PathTile {
  // Queueing the rows as a walk does, and cutting them afterwards, is slower.
  let slots = 0;
  let steps = 0;
  let level = grid.coarsest;
  do {
    const plan = plans.ofLevel(level);
    const rows = plan.rows;
    if (!rows) continue;
    const length = plan.length;
    let planes = plan.planes;
    if (rows < 0 || level.wrapsWithin(plan.first, length, rows, planes)) return DECLINED;
    steps += rows * planes;
    const step = level.strideY;
    let plane = grid.starts.from(plan.first);
    do {
      let row = plane;
      const end = row.from(rows * step);
      do {
        if ((slots += row[length] - row[0]) > most) return DECLINED;
        out = cutRange(row[0], row[length], path, out);
      } while ((row = row.from(step)) != end);
      plane = plane.from(level.strideZ);
    } while (--planes);
  } while ((level = level.next));
  path.tested = slots;
  path.cellSteps = steps;
  return out;
}
