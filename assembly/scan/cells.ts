import { Box, empty, stretch } from '../memory/box';
import { Items } from '../memory/items';
import { Reals } from '../memory/run';
import { Slots } from '../memory/slots';

const centre = changetype<Reals>(memory.data(12, 4));

/** A scan has one cell: the box around its items' centres. Says whether there is any item to make one. */
export function findOnlyCell(items: Items, slots: Slots, cell: Box): bool {
  empty(cell);
  for (let id = 0; id < items.span; id++) {
    if (!items.has(id) || !slots.take(items, id)) continue;
    slots.readCentre(slots.hand, centre);
    stretch(cell, centre, centre, items.dims);
  }
  return cell.lo[0] <= cell.hi[0];
}
