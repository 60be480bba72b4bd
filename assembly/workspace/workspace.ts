// The workspace: all that a running query may write. It is one block at a constant address, so that hot loops reach
// it without a pointer, plus the scratch arrays that it points to.

import { GUARD_BYTES } from '../base/guards';
import {
  BUCKET_BATCH,
  BUFFER_SLOTS,
  LONGEST_CHUNK,
  LONGEST_RANGE,
  MAX_DEPTH,
  MAX_HALO,
  MAX_HALO_CELLS,
  MAX_JOIN_ROWS,
  MAX_RANGES,
  MAX_WINDOW_ROWS,
  SCAN_BATCH,
} from '../base/limits';
import { Reals, Words, copyRecord, words } from '../base/pointer';
import { Limit, PlaneField } from '../protocol';
import { Heap } from '../select/heap';
import { List } from '../select/list';
import { SORT_MEMORY_BYTES } from '../select/sort';
import { BODY_BYTES, Body } from '../shapes/body';
import { Format, MAX_FIELDS } from '../shapes/shapes';
import { SLABS_BYTES, Slabs } from '../shapes/slabs';
import { Columns, ID } from '../store/columns';
import { OUTBOX_BYTES, Outbox } from './outbox';
import { PairBuffer } from './pair-buffer';
import { PartCost, QUERY_BYTES, Query } from './query';
import { Scratch } from './scratch';

// Columns of the two buffers are an odd number of cache lines, with space for a vector stored at the last slot.
export const BUFFER_PITCH = (BUFFER_SLOTS + 16) * 4;
/** A halo in order, and then as it was found, which may be by two of the longest ranges more than can be used. */
export const HALO_PITCH = (((2 * MAX_HALO + 2 * LONGEST_RANGE + 32) & -32) + 16) * 4;

const BUFFER_COLUMNS_BYTES = (MAX_FIELDS - ID) * BUFFER_PITCH;
const HALO_BYTES = (MAX_FIELDS - ID) * HALO_PITCH;
const PLANES_BYTES = Limit.Planes * PlaneField.End * 4;
/** No query has two of a halo, planes, a batch's plans and a spill, so they share a region, which the larger of the first two sizes. */
const HALO_OR_PLANES_BYTES = HALO_BYTES > PLANES_BYTES ? HALO_BYTES : PLANES_BYTES;

const RANGES_BYTES = 8 * (1 + MAX_RANGES);
export const DRIVER_STATE_BYTES = 256;
const TREE_WALK_BYTES = (MAX_DEPTH + 1) * 32;
const GRID_WALK_BYTES = 3072;
const GRID_JOIN_BYTES = (6 * MAX_JOIN_ROWS + BUCKET_BATCH + 4) * 4;
const NEAREST_LOOP_BYTES = 6400;
const HALO_GRID_BYTES = 4 * (MAX_HALO_CELLS + 16) + 8 * (MAX_WINDOW_ROWS + 1) + 2 * BUFFER_PITCH;
const SCAN_WALK_BYTES = 64 + 2 * (SCAN_BATCH / 32 + 4) * 4;

/** Added to a region's end before rounding down, this leaves a guard and starts the next on a cache line. */
const GAP = 63 + GUARD_BYTES;

const QUERY: usize = 0;
const CANDIDATES = (QUERY + QUERY_BYTES + GAP) & -64;
const HEAP = CANDIDATES + offsetof<List>();
const PART_COST = HEAP + offsetof<Heap>();
const SCRATCH = (PART_COST + offsetof<PartCost>() + 3) & -4;
const OWNER = SCRATCH + offsetof<Scratch>();
const BUFFER = OWNER + 4;
const HALO = BUFFER + offsetof<Columns>();
const PAIR_BUFFER = HALO + offsetof<Columns>();
const RANGES = PAIR_BUFFER + offsetof<PairBuffer>();
const DRIVER_STATE = (RANGES + RANGES_BYTES + GAP) & -64;
const BUFFER_COLUMNS = (DRIVER_STATE + DRIVER_STATE_BYTES + GAP) & -64;
const HALO_OR_PLANES = (BUFFER_COLUMNS + BUFFER_COLUMNS_BYTES + GAP) & -64;
const SORT_MEMORY = (HALO_OR_PLANES + HALO_OR_PLANES_BYTES + GAP) & -64;
const TREE_WALK = (SORT_MEMORY + SORT_MEMORY_BYTES + GAP) & -64;
const GRID_WALK = (TREE_WALK + TREE_WALK_BYTES + GAP) & -64;
const GRID_JOIN = (GRID_WALK + GRID_WALK_BYTES + GAP) & -64;
const SCAN_WALK = (GRID_JOIN + GRID_JOIN_BYTES + GAP) & -64;
const NEAREST_LOOP = (SCAN_WALK + SCAN_WALK_BYTES + GAP) & -64;
const HALO_GRID = (NEAREST_LOOP + NEAREST_LOOP_BYTES + GAP) & -64;
const OUTBOX = (HALO_GRID + HALO_GRID_BYTES + GAP) & -64;
export const WORKSPACE_BYTES = (OUTBOX + OUTBOX_BYTES + GAP) & -64;

export const WORKSPACE = memory.data(<i32>WORKSPACE_BYTES, 64);

export const query = changetype<Query>(WORKSPACE + QUERY);

/** The items that have passed the running query's tests. */
export const candidates = changetype<List>(WORKSPACE + CANDIDATES);

/** The best k candidates so far, for `Collector.Heap`. */
export const heap = changetype<Heap>(WORKSPACE + HEAP);

export const pairBuffer = changetype<PairBuffer>(WORKSPACE + PAIR_BUFFER);

// The starts and ends of ranges of slots that are about to be tested: one on its own, and a list of them.
export const oneRange = changetype<Words>(WORKSPACE + RANGES);
export const rangeList = changetype<Words>(WORKSPACE + RANGES + 8);

export const partCost = changetype<PartCost>(WORKSPACE + PART_COST);
export const scratch = changetype<Scratch>(WORKSPACE + SCRATCH);
export const outbox = changetype<Outbox>(WORKSPACE + OUTBOX);

/** Where items from scattered places are copied side by side, for the vector tests. It has their format too. */
export const itemBuffer = changetype<Columns>(WORKSPACE + BUFFER);

/** The same for what lies near a group. Only `neighbors` uses it, and gives it its format. */
export const haloBuffer = changetype<Columns>(WORKSPACE + HALO);

// The two buffers' `base`, as constants for the hottest loops.
export const BUFFER_BASE = WORKSPACE + BUFFER_COLUMNS - ID * BUFFER_PITCH;
export const HALO_BASE = WORKSPACE + HALO_OR_PLANES - ID * HALO_PITCH;

// Raw memory, which the file that uses it lays out: for the running query's driver, and for each kind of walk.
export const DRIVER_MEMORY = WORKSPACE + DRIVER_STATE;
export const SORT_MEMORY_AT = WORKSPACE + SORT_MEMORY;
export const PLANES_MEMORY = WORKSPACE + HALO_OR_PLANES;
export const PLANNING_MEMORY = WORKSPACE + HALO_OR_PLANES;
export const SPILL_PAGE = WORKSPACE + HALO_OR_PLANES;
export const TREE_WALK_MEMORY = WORKSPACE + TREE_WALK;
export const GRID_WALK_MEMORY = WORKSPACE + GRID_WALK;
export const GRID_JOIN_MEMORY = WORKSPACE + GRID_JOIN;
export const SCAN_WALK_MEMORY = WORKSPACE + SCAN_WALK;
export const NEAREST_LOOP_MEMORY = WORKSPACE + NEAREST_LOOP;
export const HALO_GRID_MEMORY = WORKSPACE + HALO_GRID;

// The narrow phase works in the memory of the loop for `neighbors`, which has none.
export const itemBody = changetype<Body>(WORKSPACE + NEAREST_LOOP);
export const probeBody = changetype<Body>(WORKSPACE + NEAREST_LOOP + BODY_BYTES);
export const slabs = changetype<Slabs>(WORKSPACE + NEAREST_LOOP + 2 * BODY_BYTES);
/** Six planes around the probe. */
export const probePlanes = changetype<Reals>(WORKSPACE + NEAREST_LOOP + 2 * BODY_BYTES + SLABS_BYTES);

/** Where bodies pass from one index to another, which may be in another memory. Their ids are listed after them. */
export const bodyPage = changetype<Body>(SPILL_PAGE + 4 * LONGEST_CHUNK);
export const BODY_PAGE_BYTES = (Limit.BodiesInPage / 4) * BODY_BYTES;

/** Points the workspace at an index's scratch arrays, and gives the item buffer its format. */
export function attachWorkspace(arrays: Scratch, format: Format): void {
  store<Scratch>(WORKSPACE + OWNER, arrays);
  copyRecord<Scratch>(scratch, arrays);
  candidates.keys = arrays.keys;
  candidates.ids = arrays.ids;
  candidates.spareKeys = arrays.spareKeys;
  candidates.spareIds = arrays.spareIds;
  candidates.table = arrays.sortTable;
  candidates.tableLength = arrays.sortTableLength;
  candidates.sortMemory = words(SORT_MEMORY_AT);
  pairBuffer.firsts = arrays.spareKeys;
  pairBuffer.seconds = arrays.spareIds;
  itemBuffer.copyFormat(format);
  itemBuffer.place(WORKSPACE + BUFFER_COLUMNS, BUFFER_PITCH);
}

/** Starts a call on an index. The stack and the queue are emptied, in case the last call was ended by an error. */
@inline export function enterWorkspace(arrays: Scratch, format: Format): void {
  if (load<Scratch>(WORKSPACE + OWNER) != arrays) attachWorkspace(arrays, format);
  scratch.top = scratch.bottom;
  query.queueEnd = rangeList;
  query.queuedSlots = 0;
  query.exactTest = null;
}

/** Whether the running part of a batch should go on. */
@inline export function isPartGoing(): bool {
  return !partCost.isAbandoned;
}

/** Calls `action` with the guard that ends each region. */
export function forEachWorkspaceGuard(action: (address: usize) => void): void {
  const end = WORKSPACE - GUARD_BYTES;
  action(end + CANDIDATES);
  action(end + DRIVER_STATE);
  action(end + BUFFER_COLUMNS);
  action(end + HALO_OR_PLANES);
  action(end + SORT_MEMORY);
  action(end + TREE_WALK);
  action(end + GRID_WALK);
  action(end + GRID_JOIN);
  action(end + SCAN_WALK);
  action(end + NEAREST_LOOP);
  action(end + HALO_GRID);
  action(end + OUTBOX);
  action(end + WORKSPACE_BYTES);
}
