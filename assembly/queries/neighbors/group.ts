// Answering a group of askers from one halo. A group that is too spread out for that, or too uneven, is halved.

import { F, I, LANES } from 'lanes';
import { Box, spacingIn } from '../../base/box';
import { MAX_GROUP, MAX_PICKED_FROM, QUAD } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Index } from '../../index/index';
import { padHalo } from '../../predicates/nearest-loop';
import { NONE } from '../../protocol';
import { MISS } from '../../select/list';
import { Slots } from '../../store/slots';
import { isPartGoing, itemBuffer, query } from '../../workspace/workspace';
import { batch } from '../batch';
import { touchRows } from '../rows';
import { answerAlone, answerFour } from './answer';
import { UNSORTED_HALO, closeHalo, findHalo, lowerSureKeys, resetSureKeys, sureKeys } from './halo';
import { askerCells, ballCount, fitHaloGrid, haloGrid, sortAskers, sortHalo } from './halo-grid';
import { FOUR_KEYS } from './memory';
import { reach } from './reach';
import { narrowWindow, placeWindow, sureKeysInWindow, window } from './window';

/** A group is copied to the first slots of the item buffer, and then in order to those from here. */
const SORTED = MAX_GROUP + QUAD;

/** Fewer askers than this do not repay a halo. */
const FEWEST = 4;

/** A group is not halved below this size, and says nothing of the density. */
const SMALL_GROUP = MAX_GROUP / 8;

/** A halo of no more items than this is not worth a grid: every asker looks at all of it. */
const SMALL_HALO = MAX_PICKED_FROM / 6;

/** With more askers than this in one cell of the halo's grid, its rows are too high for where most of them are. */
const CROWDED_CELL = 12;

/** Four askers that share a window lie within this many cells along their row. */
const LONGEST_FOUR = 16;

const fourKeys = changetype<Words>(FOUR_KEYS);

/** Answers the sorted askers, row by row. */
function answerByFours(index: Index, end: i32, haloDistance: f32): void {
  const length = haloGrid.direction(0).cells;
  const rows = haloGrid.direction(1).cells;
  const largeWindow = <i32>(3.5 * ballCount()) + 48;
  window.radius = 1;
  for (let first = SORTED; first < end;) {
    const row = askerCells[first] / length;
    const plane = row / rows;
    const rowStart = row * length;
    do {
      const limit = min(askerCells[first] + LONGEST_FOUR, rowStart + length);
      let last = min(first + QUAD, end) - 1;
      while (askerCells[last] >= limit) last--;
      const count = placeWindow(askerCells[first] - rowStart, askerCells[last] - rowStart, row - plane * rows, plane);
      const likely = reach.isBySizes ? haloDistance : window.radius * haloGrid.rowHeight;
      window.likelyKey = I.first(reach.keysOf(F.splat(likely)));
      if (count > largeWindow) narrowWindow(first, last + 1, 1.05 * likely);
      for (let slot = first; slot <= last; slot += LANES)
        I.store(fourKeys.at(slot - first), I.min(sureKeysInWindow(slot), I.load(sureKeys.at(slot))));
      answerFour(index, first, last + 1, fourKeys);
      first = last + 1;
    } while (first < end && askerCells[first] < rowStart + length);
  }
}

function answerFromWholeHalo(index: Index, size: i32, haloSize: i32, distance: f32): void {
  closeHalo(UNSORTED_HALO, UNSORTED_HALO + haloSize);
  padHalo((haloGrid.haloSize = haloSize));
  window.clear();
  window.add(UNSORTED_HALO, UNSORTED_HALO + haloSize);
  window.likelyKey = MISS;
  resetSureKeys(0, size);
  lowerSureKeys(0, size, distance);
  touchRows(itemBuffer.ids, size);
  for (let slot = 0; slot < size; slot += QUAD) answerFour(index, slot, min(slot + QUAD, size), sureKeys.from(slot));
}

const enum Outcome {
  Answered,
  HaloTooLarge,
  Uneven,
}

function answerFromHalo(index: Index, size: i32, mayBeUneven: bool): Outcome {
  const distance = reach.estimate;
  const haloSize = reach.isKnown && distance < Infinity ? findHalo(index, size, distance) : NONE;
  if (haloSize == NONE) return Outcome.HaloTooLarge;
  if (haloSize <= SMALL_HALO) {
    answerFromWholeHalo(index, size, haloSize, distance);
    return Outcome.Answered;
  }
  fitHaloGrid(haloSize, distance);
  if (sortAskers(size, SORTED) > CROWDED_CELL && !mayBeUneven) return Outcome.Uneven;
  resetSureKeys(SORTED, SORTED + size);
  lowerSureKeys(SORTED, SORTED + size, distance);
  sortHalo();
  touchRows(itemBuffer.ids, size);
  answerByFours(index, SORTED + size, distance);
  return Outcome.Answered;
}

/** Moves to the front the members that are below the middle of their box, and returns how many. */
function halve(slots: Slots, members: Words, size: i32, box: Box): i32 {
  const axis = box.widestAxis(slots.dims);
  const middle = box.lo[axis] + box.side(axis) / 2;
  let below = 0;
  for (let i = 0; i < size; i++) {
    const slot = members[i];
    members[i] = members[below];
    members[below] = slot;
    below += i32(slots.field(axis)[slot] < middle);
  }
  return below;
}

/** Answers the items in the listed slots, which are no more than MAX_GROUP. The list is shuffled. */
export function answerGroup(index: Index, members: Words, size: i32): void {
  if (!size || !isPartGoing()) return;
  const box = query.region;
  const dims = itemBuffer.dims;
  itemBuffer.gather(0, index.slots, members, size);
  if (size >= FEWEST) {
    itemBuffer.measure(0, size, box);
    const width = box.widestSide(dims);
    const canHalve = size > SMALL_GROUP && width > 0;
    reach.nextGroup(size > SMALL_GROUP && !batch.hasBetween ? spacingIn(box, dims, size) : 0);
    let outcome = answerFromHalo(index, size, !canHalve);
    if (outcome == Outcome.HaloTooLarge) {
      // The estimate may be out of date.
      reach.restart(answerAlone(index, --size, 0), width * <f32>dims);
      outcome = answerFromHalo(index, size, !canHalve);
    }
    if (outcome == Outcome.Answered) return;
    itemBuffer.measure(0, size, box);
    const below = canHalve ? halve(index.slots, members, size, box) : 0;
    if (below) {
      answerGroup(index, members, below);
      return answerGroup(index, members.from(below), size - below);
    }
    reach.forget();
  }
  query.guess = 0;
  for (let slot = 0; slot < size && isPartGoing(); slot++) answerAlone(index, slot, query.guess);
}
