// The workspace: all that a running query may write. It is one block at a constant address, so that hot loops reach
// it without a pointer, plus the scratch arrays that it points to. Another thread needs only another BASE and scratch.

import { GUARD_BYTES } from '../base/guards';
import { BUCKET_BATCH, BUFFER_SLOTS, MAX_DEPTH, MAX_JOIN_ROWS, SCAN_BATCH } from '../base/limits';
import { words } from '../base/pointer';
import { Heap } from '../select/heap';
import { List } from '../select/list';
import { SORT_MEMORY_BYTES } from '../select/sort';
import { Format, MAX_FIELDS } from '../shapes/shapes';
import { Columns, ID } from '../store/columns';
import { OUTBOX_BYTES, Outbox } from './outbox';
import { PartCost, QUERY_BYTES, Query } from './query';
import { Scratch } from './scratch';

/** Columns of the item buffer: an odd number of cache lines, with space for a vector stored at the last slot. */
const BUFFER_PITCH = (BUFFER_SLOTS + 16) * 4;

export const DRIVER_STATE_BYTES = 128;
export const TREE_WALK_BYTES = (MAX_DEPTH + 1) * 32;
export const GRID_WALK_BYTES = 3072;
export const GRID_JOIN_BYTES = (3 * MAX_JOIN_ROWS + BUCKET_BATCH + 4) * 4;
export const SCAN_WALK_BYTES = 16 + 2 * (SCAN_BATCH / 32 + 4) * 4;

/** Added to a region's end before rounding down, this leaves a guard and starts the next on a cache line. */
const GAP = 63 + GUARD_BYTES;

const QUERY = 0;
const CANDIDATES = (QUERY + QUERY_BYTES + GAP) & -64;
const HEAP = CANDIDATES + offsetof<List>();
const PART_COST = HEAP + offsetof<Heap>();
const SCRATCH = (PART_COST + offsetof<PartCost>() + 3) & -4;
const OWNER = SCRATCH + offsetof<Scratch>();
const BUFFER = OWNER + 4;
const PAIR_LIST = (BUFFER + offsetof<Columns>() + 3) & -4;
const DRIVER_STATE = (PAIR_LIST + offsetof<List>() + GAP) & -64;
const BUFFER_COLUMNS = (DRIVER_STATE + DRIVER_STATE_BYTES + GAP) & -64;
const SORT_MEMORY = (BUFFER_COLUMNS + <usize>((MAX_FIELDS - ID) * BUFFER_PITCH) + GAP) & -64;
const TREE_WALK = (SORT_MEMORY + SORT_MEMORY_BYTES + GAP) & -64;
const GRID_WALK = (TREE_WALK + TREE_WALK_BYTES + GAP) & -64;
const GRID_JOIN = (GRID_WALK + GRID_WALK_BYTES + GAP) & -64;
const SCAN_WALK = (GRID_JOIN + GRID_JOIN_BYTES + GAP) & -64;
const OUTBOX = (SCAN_WALK + SCAN_WALK_BYTES + GAP) & -64;
export const WORKSPACE_BYTES = (OUTBOX + OUTBOX_BYTES + GAP) & -64;

export const WORKSPACE = memory.data(WORKSPACE_BYTES, 64);

export const query = changetype<Query>(WORKSPACE + QUERY);

/** The items that have passed the running query's tests. */
export const candidates = changetype<List>(WORKSPACE + CANDIDATES);

/** The best k candidates so far, for `Collector.Heap`. */
export const heap = changetype<Heap>(WORKSPACE + HEAP);

/** Pairs that have been found and not yet posted: one id is the key, so that they sort like any other list. */
export const pairList = changetype<List>(WORKSPACE + PAIR_LIST);

export const partCost = changetype<PartCost>(WORKSPACE + PART_COST);
export const scratch = changetype<Scratch>(WORKSPACE + SCRATCH);
export const outbox = changetype<Outbox>(WORKSPACE + OUTBOX);

/** Where items from scattered places are copied side by side, for the vector tests. It has their format too. */
export const itemBuffer = changetype<Columns>(WORKSPACE + BUFFER);

// Raw memory, which the file that uses it lays out: for the running query's driver, and for each kind of walk.
export const DRIVER_MEMORY = WORKSPACE + DRIVER_STATE;
export const TREE_WALK_MEMORY = WORKSPACE + TREE_WALK;
export const GRID_WALK_MEMORY = WORKSPACE + GRID_WALK;
export const GRID_JOIN_MEMORY = WORKSPACE + GRID_JOIN;
export const SCAN_WALK_MEMORY = WORKSPACE + SCAN_WALK;

/** Points the workspace at an index's scratch arrays, and gives the item buffer its format. */
export function attachWorkspace(arrays: Scratch, format: Format): void {
  store<Scratch>(WORKSPACE + OWNER, arrays);
  memory.copy(WORKSPACE + SCRATCH, changetype<usize>(arrays), offsetof<Scratch>());
  candidates.keys = arrays.keys;
  candidates.ids = arrays.ids;
  candidates.spareKeys = arrays.spareKeys;
  candidates.spareIds = arrays.spareIds;
  candidates.table = pairList.table = arrays.sortTable;
  candidates.tableLength = pairList.tableLength = arrays.length;
  candidates.sortMemory = pairList.sortMemory = words(WORKSPACE + SORT_MEMORY);
  itemBuffer.copyFormat(format);
  itemBuffer.place(WORKSPACE + BUFFER_COLUMNS, BUFFER_PITCH);
}

/** Starts a call on an index. The stack is emptied, since a call that the bindings ended by throwing leaves it as it was. */
@inline export function enterWorkspace(arrays: Scratch, format: Format): void {
  if (load<Scratch>(WORKSPACE + OWNER) != arrays) attachWorkspace(arrays, format);
  scratch.top = scratch.bottom;
}

/** Whether the running part of a batch should go on. */
@inline export function isPartGoing(): bool {
  return outbox.isWanted && !partCost.isAbandoned;
}

/** Calls `action` with the guard that ends each region. */
export function forEachWorkspaceGuard(action: (address: usize) => void): void {
  const end = WORKSPACE - GUARD_BYTES;
  action(end + CANDIDATES);
  action(end + DRIVER_STATE);
  action(end + BUFFER_COLUMNS);
  action(end + SORT_MEMORY);
  action(end + TREE_WALK);
  action(end + GRID_WALK);
  action(end + GRID_JOIN);
  action(end + SCAN_WALK);
  action(end + OUTBOX);
  action(end + WORKSPACE_BYTES);
}
