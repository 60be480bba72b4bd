// A scan as its user pictures it: one cell, the box around its items' centres.

import { BOX_BYTES, Box, extend, makeEmpty } from '../../base/box';
import { Reals } from '../../base/pointer';
import { Items } from '../../store/items';
import { candidates } from '../../workspace/workspace';
import { CellReport, NO_COORDS } from '../cell-report';

const cell = changetype<Box>(memory.data(BOX_BYTES, 8));
const centre = changetype<Reals>(memory.data(12, 4));

/** Says whether there is any item to make a cell. */
function findCell(items: Items): bool {
  makeEmpty(cell);
  for (let id = 0; id < items.idEnd; id++) {
    if (!items.has(id)) continue;
    items.readCentre(id, centre);
    extend(cell, centre, centre, items.dims);
  }
  return cell.lo[0] <= cell.hi[0];
}

export function reportScanCell(items: Items, report: CellReport): void {
  if (findCell(items)) report.add(cell, NO_COORDS, 0, items.size, true);
}

/** Reports the cell if it contains a point, and then adds its ids to the candidates. */
export function reportScanCellAt(items: Items, point: Reals, report: CellReport): void {
  if (!findCell(items) || !cell.contains(point, items.dims)) return;
  report.add(cell, NO_COORDS, 0, items.size, true);
  items.list(candidates.ids);
  candidates.count = items.size;
}
