// Exports that look inside an index.

import { Context } from '../context/context';
import { Index } from '../index/index';
import { postCellAt, reportCells } from '../index/inspect';
import { validate } from '../index/validate';
import { Stat } from '../protocol';
import { enter } from './enter';

export function statistic(ctx: Context, index: Index, stat: Stat): i32 {
  if (stat == Stat.Cells || stat == Stat.Depth) {
    enter(ctx, index);
    if (stat == Stat.Cells && !ASC_NO_ASSERT) validate(ctx, index);
    reportCells(ctx, index, false);
  }
  // prettier-ignore
  switch (stat) {
    case Stat.Size: return index.items.size;
    case Stat.Structure: return index.active;
    case Stat.IsGrid: return i32(index.isGrid);
    case Stat.Cells: return index.cellCount;
    case Stat.Depth: return index.depth;
    case Stat.Tested: return index.tested;
    case Stat.IdEnd: return index.items.tightenIdEnd();
    case Stat.PositionStart: return index.arrays.positionStart;
    case Stat.PositionStep: return <i32>index.arrays.positionStep >> 2;
    case Stat.AxisStep: return index.arrays.axisStep;
    case Stat.SnapshotPitch: return index.items.pitch >> 2;
    case Stat.Steps: return ctx.cellSteps;
    default: return unreachable();
  }
}

export function cellSize(index: Index): f32 {
  return index.grid.cellSize;
}

/** Posts a record for each cell. */
export function cells(ctx: Context, index: Index): void {
  enter(ctx, index);
  reportCells(ctx, index, true);
}

/** Posts the record of the cell at the argument point, if there is one, and writes its ids to Area.Ids. */
export function cellAt(ctx: Context, index: Index): void {
  enter(ctx, index);
  postCellAt(ctx, index, ctx.args.point);
}
