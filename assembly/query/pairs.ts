// All pairs within a distance. The structure is joined with itself a small group of slots at a time:
// the group and its *halo*, the earlier slots that come near it, are lined up on the stage, and each
// of the group is tested against all that follow it there. So a pair arises once.

import { I, LANES } from 'lanes';
import { Level } from '../grid/grid';
import { intArgs, realArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { Words } from '../memory/run';
import { ID, STAGE, Slots } from '../memory/slots';
import { Arg } from '../protocol';
import { MISS, found } from '../select/list';
import { sort } from '../select/sort';
import { sizeOf } from '../shape/item';
import { LARGEST, greater, lesser, padded } from '../shape/numbers';
import { Link } from '../tree/node';
import { anticipate } from '../world/auto';
import { auditGrid, chargeGrid, gather } from '../world/walk';
import { World } from '../world/world';
import { Touching, prepareProbe, probeFromSlot } from './near';
import { pairByRow } from './pairs-by-row';
import { Collector, RangeTest, query } from './query';
import { rangeTest } from './range';
import { Halo, Region } from './region';

const LARGEST_GROUP = 48;

/** A grid's group is a strip along a row, of at most this many slots and cells. */
const STRIP_SLOTS = 16;
const STRIP_CELLS: f32 = 8;

const enum Outcome {
  Going,
  /** The join does not apply, or has found too many pairs to sort at once. */
  ByRow,
  /** The slots have moved, or the bindings want no more. */
  Broken,
}

@unmanaged
class Join {
  haloTest: RangeTest;
  pairTest: RangeTest;
  /** The group's first slot. */
  ceiling: i32;
  /** Pairs waiting on the bench. */
  pairs: i32;
  outcome: Outcome;
}

const join = changetype<Join>(memory.data(offsetof<Join>(), 8));

function testEarlier(slots: Slots, start: i32, end: i32): void {
  if (start < join.ceiling) join.haloTest(slots, start, min(end, join.ceiling));
}

function postFound(): void {
  outbox.postPairs(found.keys, found.ids, found.count);
  found.count = 0;
}

function putLowerFirst(): void {
  for (let i = 0; i < found.count; i += LANES) {
    const a = I.load(found.keys.at(i));
    const b = I.load(found.ids.at(i));
    I.store(found.keys.at(i), I.min(a, b));
    I.store(found.ids.at(i), I.max(a, b));
  }
}

function stage(slots: Slots, at: i32, from: Words, count: i32): void {
  for (let c = ID; c < slots.fields; c++) {
    const column = slots.column(c);
    const to = column.from(at);
    for (let i = 0; i < count; i++) to[i] = column[from[i]];
  }
}

/** Sets the query's region to all that could be near the first `count` on the stage. */
function surround(slots: Slots, count: i32): void {
  const region = query.region;
  let size: f32 = 0;
  if (query.solid) for (let i = 0; i < count; i++) size = greater(size, sizeOf(slots, slots.stage + i));
  const reach = lesser(size + realArgs[Arg.Distance], 6 * LARGEST);
  slots.measure(slots.stage, count, region);
  for (let axis = 0; axis < slots.dims; axis++) {
    region.lo[axis] -= padded(padded(reach, region.lo[axis]), 0);
    region.hi[axis] += padded(padded(reach, region.hi[axis]), 0);
  }
}

/** Tests each of the first `size` on the stage against those up to `end`: from the next, or from the halo's first. */
function pairStaged(world: World, size: i32, end: i32, isFirstPart: bool): void {
  const slots = world.slots;
  const most = intArgs[Arg.Sorted] ? 2 * world.scratch.unit - STAGE : STAGE;
  const test = join.pairTest;
  found.useBench(world.scratch);
  found.count = join.pairs;
  for (let slot = slots.stage, groupEnd = slot + size; slot < groupEnd; slot++) {
    probeFromSlot(slots, slot);
    query.exclude = slots.ids[slot];
    test(slots, isFirstPart ? slot + 1 : groupEnd, end);
    if (found.count <= most) continue;
    if (intArgs[Arg.Sorted]) {
      join.outcome = Outcome.ByRow;
      return;
    }
    putLowerFirst();
    postFound();
  }
  join.pairs = found.count;
}

function joinGroup(world: World, start: i32, end: i32): void {
  const slots = world.slots;
  const halo = world.scratch.keys;
  const mask = intArgs[Arg.Mask];
  let size = 0;
  for (let slot = start; slot < end; slot++) {
    halo[size] = slot;
    size += i32((slots.layers[slot] & mask) != 0);
  }
  if (!size) return;
  stage(slots, slots.stage, halo, size);

  surround(slots, size);
  join.ceiling = start;
  found.useArrays(world.scratch);
  query.begin(mask);
  gather<Region>(world);
  const haloSize = found.count;
  chargeGrid(world, 16 * haloSize + 256 * size);

  for (let done = 0; (done == 0 || done < haloSize) && join.outcome == Outcome.Going; done += STAGE - size) {
    const count = min(haloSize - done, STAGE - size);
    stage(slots, slots.stage + size, halo.from(done), count);
    pairStaged(world, size, slots.stage + size + count, done == 0);
    if (!outbox.wanted) join.outcome = Outcome.Broken;
  }
  world.noteTested(query.tested);
  if (auditGrid(world)) join.outcome = Outcome.Broken;
}

function joinLeaves(world: World, link: Link): void {
  if (!link.isLeaf) {
    for (let lane = 0; lane < 4 && join.outcome == Outcome.Going; lane++) joinLeaves(world, link.child.link(lane));
    return;
  }
  for (let start = link.start, end = link.end; start < end && join.outcome == Outcome.Going; start += LARGEST_GROUP) {
    joinGroup(world, start, min(start + LARGEST_GROUP, end));
  }
}

/** Whether two slots can be in one strip: rows wrap, and a hashed bucket mixes cells from anywhere. */
@inline function isInStrip(slots: Slots, first: i32, slot: i32, cellSize: f32): bool {
  let near = i32(abs(slots.field(0)[slot] - slots.field(0)[first]) <= STRIP_CELLS * cellSize);
  for (let axis = 1; axis < slots.dims; axis++)
    near &= i32(abs(slots.field(axis)[slot] - slots.field(axis)[first]) <= cellSize);
  return near != 0;
}

function joinStrips(world: World, level: Level): void {
  const slots = world.slots;
  const levelEnd = world.grid.starts[level.endBucket];
  for (let start = world.grid.starts[level.firstBucket]; start < levelEnd && join.outcome == Outcome.Going;) {
    let end = start + 1;
    if (slots.ids[start] >= 0) {
      const most = min(start + STRIP_SLOTS, levelEnd);
      while (end < most && (slots.ids[end] < 0 || isInStrip(slots, start, end, level.cellSize))) end++;
      joinGroup(world, start, end);
    }
    start = end;
  }
}

function joinWithItself(world: World): void {
  join.haloTest = rangeTest<Halo>(world.slots);
  join.pairTest = rangeTest<Touching>(world.slots);
  join.pairs = 0;
  query.test = query.testEnclosed = testEarlier;
  query.k = intArgs[Arg.Distance];
  query.collect(Collector.List, MISS - 1);
  if (world.isGrid) {
    for (let level = world.grid.coarsest; level && join.outcome == Outcome.Going; level = level.next)
      joinStrips(world, level);
  }
  if (join.outcome == Outcome.Going) joinLeaves(world, world.tree.root);
  if (join.outcome != Outcome.Going) return;

  found.useBench(world.scratch);
  found.count = join.pairs;
  putLowerFirst();
  if (intArgs[Arg.Sorted]) sort(found, found.count, false, world.scratch);
  postFound();
}

/** Posts all pairs. Returns false if what was posted must be thrown away and the call made again. */
export function postPairs(world: World): bool {
  anticipate(world, <f32>world.items.size);
  prepareProbe(world.items.shape);
  outbox.open();
  const isSymmetric = intArgs[Arg.RowMask] == intArgs[Arg.Mask] && intArgs[Arg.CandidateMask] == intArgs[Arg.Mask];
  join.outcome = isSymmetric && !world.isScan ? Outcome.Going : Outcome.ByRow;
  if (join.outcome == Outcome.Going) joinWithItself(world);
  if (join.outcome == Outcome.ByRow) pairByRow(world);
  outbox.flush();
  return join.outcome != Outcome.Broken;
}
