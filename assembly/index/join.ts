// Joining the active structure with itself, to fill the pair buffer with every pair within a distance, once.
//
//   two items in one level of a grid    the level's own join, or else a walk for each item
//   items in two levels                 a walk for each item of whichever level makes that cheaper
//   two items in the tree               a halo for each leaf
//   one in the tree and one in a cell   a walk for each item of the tree, which holds few

import { BUFFER_SLOTS, JOIN_PART_SIZE } from '../base/limits';
import { Words, copyVectors, gatherWords } from '../base/pointer';
import { BoundsInHalo } from '../predicates/halo';
import { itemLoop } from '../predicates/item-loop';
import { Near, setProbeFields, setProbeToItem } from '../predicates/near';
import { pairLoop } from '../predicates/pair-loop';
import { flushRanges, testOneRange } from '../predicates/ranges';
import { NONE } from '../protocol';
import { MISS } from '../select/list';
import { Columns, ID } from '../store/columns';
import { Slots } from '../store/slots';
import { Grid, Level } from '../structures/grid/grid';
import { joinWithinLevel } from '../structures/grid/join';
import { queueLevelAround } from '../structures/grid/walk';
import { Collector, RangeTest } from '../workspace/query';
import {
  DRIVER_MEMORY,
  DRIVER_STATE_BYTES,
  candidates,
  isPartGoing,
  itemBuffer,
  pairBuffer,
  partCost,
  query,
} from '../workspace/workspace';
import { chargeWalk } from './costs';
import { beginHalo, countGroupParts, forEachTreeGroup, levelEnd, levelStart, listMembers } from './groups';
import { Index } from './index';
import { walkOnlyTree } from './walk';

/** Tests that one item's pairs are worth, besides those that find a pair. More, and a tree would be quicker. */
const TESTS_PER_ITEM = 160;
const TESTS_PER_PAIR = 8;

@unmanaged
class State {
  mask: i32;
  distance: f32;
  pairTest: RangeTest;
  haloTest: RangeTest;
  /** For `testLater`: its test, and the first slot to give that. */
  laterTest: RangeTest;
  firstLater: i32;
}

/** The first half of this memory is the driver's. */
const state = changetype<State>(DRIVER_MEMORY + DRIVER_STATE_BYTES / 2);

/** Passes on only the later slots, so that of two items that find each other, one does. */
function testLater(columns: Columns, ranges: Words, rangesEnd: Words): void {
  let kept = ranges;
  for (let range = ranges; range != rangesEnd; range = range.from(2)) {
    kept[0] = max(range[0], state.firstLater);
    kept[1] = range[1];
    kept = kept.from(2 * i32(kept[0] < kept[1]));
  }
  if (kept != ranges) state.laterTest(columns, ranges, kept);
}

@inline function pairsSoFar(): i32 {
  return pairBuffer.found + pairBuffer.count;
}

/** Charges the work just done for so many items, which has brought the number of pairs up from `before`. */
function charge(index: Index, items: i32, before: i32): void {
  chargeWalk(index, TESTS_PER_ITEM * items + TESTS_PER_PAIR * min(pairsSoFar() - before, 1 << 26));
}

/** Pairs each visible slot of a range with a level's items: those in later slots, if it is their own level. */
function pairEachWithLevel(index: Index, start: i32, end: i32, level: Level, isOwnLevel: bool): void {
  const slots = index.slots;
  state.laterTest = state.pairTest;
  query.useTest(isOwnLevel ? testLater : state.pairTest);
  query.useCollector(Collector.List, MISS);
  query.setDistance(state.distance);
  for (let slot = start; slot < end && isPartGoing(); slot++) {
    if (!(slots.layers[slot] & state.mask)) continue;
    const before = pairsSoFar();
    state.firstLater = slot + 1;
    setProbeToItem(slots, slot);
    query.begin(state.mask, pairBuffer.names[slot]);
    queueLevelAround(index.grid, level, query.probeBounds, state.distance);
    flushRanges(slots);
    charge(index, 1, before);
    pairBuffer.flushIfFull();
  }
}

/** About how many rows of cells the items of one level would look at in another. */
function rowsToVisit(grid: Grid, askers: Level, level: Level): f32 {
  const across = ((askers.largestSize + level.largestSize + state.distance) * 2) / level.cellSize + 2;
  return <f32>grid.slotsIn(askers) * (grid.dims == 2 ? across : across * across);
}

function joinLevel(index: Index, level: Level, start: i32, end: i32): void {
  const grid = index.grid;
  const before = pairsSoFar();
  query.begin(state.mask, NONE);
  query.setDistance(state.distance);
  if (joinWithinLevel(grid, level, start, end)) charge(index, end - start, before);
  else pairEachWithLevel(index, start, end, level, true);

  for (let other = grid.coarsest; other; other = other.next) {
    if (other == level) continue;
    const coarser = level.sizeClass > other.sizeClass ? level : other;
    const finer = coarser == level ? other : level;
    const askers = rowsToVisit(grid, coarser, finer) < rowsToVisit(grid, finer, coarser) ? coarser : finer;
    if (askers == level) pairEachWithLevel(index, start, end, other, false);
  }
}

/** Pairs each of the `size` items at the start of the item buffer with those after it, from `first` up to `end`. */
function pairBuffered(size: i32, first: i32, end: i32): void {
  for (let slot = 0; slot < size && max(slot + 1, first) < end; slot++) {
    setProbeFields(itemBuffer, slot);
    query.exclude = itemBuffer.ids[slot];
    testOneRange(state.pairTest, itemBuffer, max(slot + 1, first), end);
    pairBuffer.flushIfFull();
  }
}

/** Gives the items that have been copied from the listed slots their names for the pair buffer, in place of their ids. */
function nameBuffered(slots: Slots, start: i32, list: Words, count: i32): void {
  if (pairBuffer.names != slots.ids) gatherWords(itemBuffer.ids.from(start), pairBuffer.names, list, count);
}

/** Copies to the item buffer a leaf's visible items, and returns how many. */
@inline function bufferLeaf(slots: Slots, start: i32, end: i32): i32 {
  const size = listMembers(slots, start, end, state.mask, false, candidates.keys);
  if (size < end - start) itemBuffer.gather(0, slots, candidates.keys, size);
  else for (let c = ID; c < slots.fields; c++) copyVectors(itemBuffer.column(c), slots.column(c).from(start), size);
  nameBuffered(slots, 0, candidates.keys, size);
  return size;
}

function joinLeaf(context: usize, start: i32, end: i32, _isLast: bool): bool {
  const index = changetype<Index>(context);
  const size = bufferLeaf(index.slots, start, end);
  if (!size) return true;
  state.laterTest = state.haloTest;
  state.firstLater = end;
  query.begin(state.mask, NONE);
  itemBuffer.measureBounds(0, size, query.probeBounds);
  beginHalo(state.distance, testLater, i32.MAX_VALUE);
  walkOnlyTree<Near>(index);

  // The halo follows the group in the item buffer, as much at a time as fits.
  query.setDistance(state.distance);
  let done = 0;
  do {
    const count = min(candidates.count - done, BUFFER_SLOTS - size);
    itemBuffer.gather(size, index.slots, candidates.ids.from(done), count);
    nameBuffered(index.slots, size, candidates.ids.from(done), count);
    pairBuffered(size, done ? size : 0, size + count);
    done += count;
  } while (done < candidates.count && isPartGoing());
  partCost.addTested(query.tested);

  for (let level = index.firstLevel; level; level = level.next) pairEachWithLevel(index, start, end, level, false);
  return isPartGoing();
}

@inline export function countJoinParts(index: Index): i32 {
  return countGroupParts(index, JOIN_PART_SIZE);
}

/** Finds a part's share of the pairs of items in `mask`. The pair buffer must be open. */
export function joinPart(index: Index, part: i32, mask: i32, distance: f32): void {
  const from = part * JOIN_PART_SIZE;
  const to = from + JOIN_PART_SIZE;
  state.mask = mask;
  state.distance = distance;
  state.pairTest = pairLoop(index.items);
  state.haloTest = itemLoop<BoundsInHalo>(index.items);
  for (let level = index.firstLevel; level && isPartGoing(); level = level.next) {
    const start = levelStart(index.grid, level, from);
    const end = levelEnd(index.grid, level, to);
    if (start < end) joinLevel(index, level, start, end);
  }
  forEachTreeGroup(index, from, to, 0, joinLeaf);
}
