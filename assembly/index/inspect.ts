// Looking inside: counting a structure's cells, listing them, or finding one.

import { Reals } from '../base/pointer';
import { Context } from '../context/context';
import { sortById } from '../select/sort';
import { CellReport } from '../structures/cell-report';
import { reportGridCellAt, reportGridCells } from '../structures/grid/cells';
import { reportScanCell, reportScanCellAt } from '../structures/scan/cells';
import { reportTreeCellAt, reportTreeCells } from '../structures/tree/cells';
import { Index } from './index';

function openReport(ctx: Context, isPosting: bool): CellReport {
  const report = ctx.scratch.create<CellReport>();
  ctx.outbox.open();
  if (isPosting) report.stream = ctx.outbox.ids;
  return report;
}

/** Brings the index's `cellCount` and `depth` up to date, and may post every cell. */
export function reportCells(ctx: Context, index: Index, isPosting: bool): void {
  if (index.isCounted && !isPosting) return;
  const report = openReport(ctx, isPosting);
  if (index.isGrid) reportGridCells(ctx, index.grid, report);
  else if (index.isScan) reportScanCell(ctx, index.items, report);
  else reportTreeCells(ctx, index.tree, report);
  ctx.outbox.flush();
  index.cellCount = report.cells;
  index.depth = report.depth;
  index.isCounted = true;
}

/** Posts the cell at a point, if there is one, and leaves its ids in the candidates, in order. */
export function postCellAt(ctx: Context, index: Index, point: Reals): void {
  const report = openReport(ctx, true);
  ctx.candidates.count = 0;
  if (index.isGrid) reportGridCellAt(ctx, index.grid, point, report);
  else if (index.isScan) reportScanCellAt(ctx, index.items, point, report);
  else reportTreeCellAt(ctx, index.tree, point, report);
  ctx.outbox.flush();
  sortById(ctx.candidates, ctx.candidates.count);
}
