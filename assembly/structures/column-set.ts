// Sets of the slots' columns, as a bit for each. Builders use one to move only the columns whose order matters.

import { isUniform } from '../base/pointer';
import { Format } from '../shapes/format';
import { ID } from '../store/columns';
import { Slots } from '../store/slots';

@inline export function columnBit(column: i32): i32 {
  return 1 << (column - ID);
}

@inline export function allColumns(format: Format): i32 {
  return columnBit(format.fields) - 1;
}

/** Of a set that is not empty. */
@inline export function firstColumn(set: i32): i32 {
  return ID + ctz(set);
}

/** The columns in which a range of slots differ. Layers, and often sizes, are all alike. */
export function findVaryingColumns(slots: Slots, start: i32, count: i32): i32 {
  let set = 0;
  for (let c = ID; c < slots.fields; c++) if (!isUniform(slots.column(c).from(start), count)) set |= columnBit(c);
  return set;
}
