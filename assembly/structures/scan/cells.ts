// A scan as its user pictures it: one cell, the box around its items' centres.

import { Box, extend, makeEmpty } from '../../base/box';
import { Reals } from '../../base/pointer';
import { Context } from '../../context/context';
import { Items } from '../../store/items';
import { CellReport, NO_COORDS } from '../cell-report';

/** The box around the centres, if there is any item. */
function findCell(ctx: Context, items: Items): Box | null {
  const cell = ctx.region;
  const centre = ctx.probe;
  makeEmpty(cell);
  for (let id = 0; id < items.idEnd; id++) {
    if (!items.has(id)) continue;
    items.readCentre(id, centre);
    extend(cell, centre, centre, items.dims);
  }
  return items.size ? cell : null;
}

export function reportScanCell(ctx: Context, items: Items, report: CellReport): void {
  const cell = findCell(ctx, items);
  if (cell) report.add(cell, NO_COORDS, 0, items.size, true);
}

/** Reports the cell if it contains a point, and then adds its ids to the candidates. */
export function reportScanCellAt(ctx: Context, items: Items, point: Reals, report: CellReport): void {
  const cell = findCell(ctx, items);
  if (!cell || !cell.contains(point, items.dims)) return;
  report.add(cell, NO_COORDS, 0, items.size, true);
  items.list(ctx.candidates.ids);
  ctx.candidates.count = items.size;
}
