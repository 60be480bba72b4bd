// Exports that look inside an index.

import { ROWS_PER_PART } from '../base/limits';
import { Index } from '../index/index';
import { cellSizeOf, countCells, postCellAt, postCells } from '../index/inspect';
import { validate } from '../index/validate';
import { Stat } from '../protocol';
import { query } from '../workspace/workspace';
import { enter, pointArg } from './arguments';

export function statistic(index: Index, stat: Stat): i32 {
  if (stat == Stat.Cells || stat == Stat.Depth) {
    enter(index);
    if (stat == Stat.Cells && !ASC_NO_ASSERT) validate(index);
    countCells(index);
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
    case Stat.StoredSizes: return index.arrays.storedSizes;
    case Stat.SnapshotPitch: return index.items.pitch >> 2;
    case Stat.QuestionsPerPart: return ROWS_PER_PART;
    case Stat.Steps: return query.cellSteps;
    default: return unreachable();
  }
}

export function cellSize(index: Index): f32 {
  return cellSizeOf(index);
}

/** Posts a record for each cell. */
export function cells(index: Index): void {
  enter(index);
  postCells(index);
}

/** Posts the record of the cell at the argument point, if there is one, and writes its ids to Area.Ids. */
export function cellAt(index: Index): void {
  enter(index);
  postCellAt(index, pointArg);
}
