// Where each file of `neighbors` keeps its state, in the driver's memory. Each record has the space up to the next.

import { MAX_WINDOW_ROWS } from '../../base/limits';
import { BUFFER_PITCH, Context } from '../../context/context';
import { PICKER_BYTES } from '../../predicates/nearest-loop';

export const REACH = PICKER_BYTES;
export const HALO_GRID = REACH + 32;
export const WINDOW = HALO_GRID + 96;
export const ANSWERER = WINDOW + 64;
export const FOUR_KEYS = ANSWERER + 64;

// Arrays. The first two have a word for each slot of the item buffer.
export const SURE_KEYS = FOUR_KEYS + 16;
export const ASKER_CELLS = SURE_KEYS + BUFFER_PITCH;
export const WINDOW_RANGES = ASKER_CELLS + BUFFER_PITCH;
export const CELL_STARTS = WINDOW_RANGES + 8 * (MAX_WINDOW_ROWS + 1);

@inline export function stateAt<T>(ctx: Context, place: i32): T {
  return changetype<T>(ctx.driverMemory + place);
}
