// A grid's groups, for batch queries: short strips along a row of cells.

import { NONE } from '../../protocol';
import { Slots } from '../../store/slots';
import { GroupTask } from '../group';
import { Grid, Level } from './grid';

const STRIP_CELLS: f32 = 6;

/** Whether two slots can be in one strip: rows wrap, and a hashed bucket mixes cells from anywhere. */
@inline function isInStrip(slots: Slots, first: i32, slot: i32, cellSize: f32): bool {
  let isNear = i32(abs(slots.field(0)[slot] - slots.field(0)[first]) <= STRIP_CELLS * cellSize);
  for (let axis = 1; axis < slots.dims; axis++) {
    isNear &= i32(abs(slots.field(axis)[slot] - slots.field(axis)[first]) <= cellSize);
  }
  return isNear != 0;
}

/** Gives the task a level's slots from `from` to `to`, in strips of up to `longest`. Returns false if the task did. */
export function forEachStrip(
  grid: Grid,
  level: Level,
  from: i32,
  to: i32,
  longest: i32,
  task: GroupTask,
  context: usize,
): bool {
  const slots = grid.slots;
  for (let start = from; start < to;) {
    let end = start + 1;
    if (slots.ids[start] != NONE) {
      const most = min(start + longest, to);
      // A bounded grid's slots go along its rows, so if the last is in the strip, those between nearly always are.
      if (!level.isHashed && slots.ids[most - 1] != NONE && isInStrip(slots, start, most - 1, level.cellSize))
        end = most;
      while (end < most && (slots.ids[end] == NONE || isInStrip(slots, start, end, level.cellSize))) end++;
      if (!task(context, start, end)) return false;
    }
    start = end;
  }
  return true;
}
