// Where each file of `neighbors` keeps its state, in the workspace.

import { MAX_WINDOW_ROWS } from '../../base/limits';
import { BUFFER_PITCH, DRIVER_MEMORY, HALO_GRID_MEMORY } from '../../workspace/workspace';

// Records, in the driver's memory. Each has the space up to the next.
export const REACH = DRIVER_MEMORY;
export const HALO_GRID = REACH + 32;
export const USUAL_HALVES = HALO_GRID + 80;
export const WINDOW = USUAL_HALVES + 16;
export const ANSWER_STATE = WINDOW + 64;
export const MEMBERS = ANSWER_STATE + 32;
export const FOUR_KEYS = MEMBERS + 16;

// Arrays. The first two have a word for each slot of the item buffer.
export const SURE_KEYS = HALO_GRID_MEMORY;
export const ASKER_CELLS = SURE_KEYS + BUFFER_PITCH;
export const WINDOW_RANGES = ASKER_CELLS + BUFFER_PITCH;
export const CELL_STARTS = WINDOW_RANGES + 8 * (MAX_WINDOW_ROWS + 1);
