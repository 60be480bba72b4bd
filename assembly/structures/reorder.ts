// Putting a structure's slots in a new order.

import { Words, copyWords, gatherWords, isUniform } from '../base/pointer';
import { ID } from '../store/columns';
import { Slots } from '../store/slots';
import { scratch } from '../workspace/workspace';

/**
 * Fills `count` slots from `start` with the slots named in `order`, which may lie among them. `isPermutation` says
 * that they are those very slots, each once.
 */
export function reorderSlots(slots: Slots, start: i32, order: Words, count: i32, isPermutation: bool = false): void {
  const reordered = scratch.allocate(count);
  for (let c = ID; c < slots.fields; c++) {
    const column = slots.column(c);
    // Layers, and often sizes, are all alike, and then no order differs from another.
    if (isPermutation && isUniform(column.from(start), count)) continue;
    gatherWords(reordered, column, order, count);
    copyWords(column.from(start), reordered, count);
  }
  scratch.free(reordered);
}
