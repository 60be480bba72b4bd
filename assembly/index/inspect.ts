// Looking inside: counting a structure's cells, listing them, or finding one.

import { Reals } from '../base/pointer';
import { sortById } from '../select/sort';
import { CellReport } from '../structures/cell-report';
import { reportGridCellAt, reportGridCells } from '../structures/grid/cells';
import { reportScanCell, reportScanCellAt } from '../structures/scan/cells';
import { reportTreeCellAt, reportTreeCells } from '../structures/tree/cells';
import { candidates, outbox } from '../workspace/workspace';
import { Index } from './index';

const report = changetype<CellReport>(memory.data(offsetof<CellReport>(), 8));

function reportAll(index: Index): void {
  if (index.isGrid) reportGridCells(index.grid, report);
  else if (index.isScan) reportScanCell(index.items, report);
  else reportTreeCells(index.tree, report);
}

/** Brings the index's `cellCount` and `depth` up to date. */
export function countCells(index: Index): void {
  if (index.isCounted) return;
  report.begin(false);
  reportAll(index);
  index.cellCount = report.cells;
  index.depth = report.depth;
  index.isCounted = true;
}

export function postCells(index: Index): void {
  report.begin(true);
  outbox.open();
  reportAll(index);
  outbox.flush();
}

/** Posts the cell at a point, if there is one, and leaves its ids in the candidates, in order. */
export function postCellAt(index: Index, point: Reals): void {
  report.begin(true);
  outbox.open();
  candidates.count = 0;
  if (index.isGrid) reportGridCellAt(index.grid, point, report);
  else if (index.isScan) reportScanCellAt(index.items, point, report);
  else reportTreeCellAt(index.tree, point, report);
  outbox.flush();
  sortById(candidates, candidates.count);
}

export function cellSizeOf(index: Index): f32 {
  return index.grid.cellSize;
}
