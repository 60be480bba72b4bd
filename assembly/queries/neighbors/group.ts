// Answering a group of askers from one halo. A group that is too spread out for that, or too uneven, is halved.

import { F, I, LANES } from 'lanes';
import { Box, spacingIn } from '../../base/box';
import { MAX_GROUP, QUAD } from '../../base/limits';
import { fastMin } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { NONE } from '../../protocol';
import { Slots } from '../../store/slots';
import { Batch } from '../batch';
import { answerAlone, answerFour, radiusOfKey } from './answer';
import { findHalo, lowerSureKeys, resetSureKeys, sureKeysOf } from './halo';
import { askerCellsOf, ballCount, fitHaloGrid, haloGridOf, sortAskers, sortHalo } from './halo-grid';
import { FOUR_KEYS, stateAt } from './memory';
import { reachOf } from './reach';
import { narrowWindow, placeWindow, sureKeysInWindow, windowOf } from './window';

/** A group is copied to the first slots of the item buffer, and then in order to those from here. */
const SORTED = MAX_GROUP + QUAD;

/** Fewer askers than this do not repay a halo. */
const FEWEST = 4;

/** A group is not halved below this size, and says nothing of the density. */
const SMALL_GROUP = MAX_GROUP / 8;

/** With more askers than this in one cell of the halo's grid, its rows are too high for where most of them are. */
const CROWDED_CELL = 12;

/** Four askers that share a window lie within this many cells along their row. */
const LONGEST_FOUR = 16;

/** Answers the sorted askers, row by row. */
function answerByFours(ctx: Context, batch: Batch, end: i32, haloDistance: f32): void {
  const askerCells = askerCellsOf(ctx);
  const haloGrid = haloGridOf(ctx);
  const reach = reachOf(ctx);
  const window = windowOf(ctx);
  const fourKeys = stateAt<Words>(ctx, FOUR_KEYS);
  const length = haloGrid.direction(0).cells;
  const rows = haloGrid.direction(1).cells;
  const largeWindow = <i32>(3.5 * ballCount(batch)) + 48;
  window.radius = 1;
  for (let first = SORTED; first < end;) {
    const row = askerCells[first] / length;
    const plane = row / rows;
    const rowStart = row * length;
    do {
      const limit = min(askerCells[first] + LONGEST_FOUR, rowStart + length);
      let last = min(first + QUAD, end) - 1;
      while (askerCells[last] >= limit) last--;
      const count = placeWindow(
        ctx,
        batch,
        askerCells[first] - rowStart,
        askerCells[last] - rowStart,
        row - plane * rows,
        plane,
      );
      const likely = reach.isBySizes ? haloDistance : window.radius * haloGrid.rowHeight;
      window.likelyKey = I.first(reach.keysOf(F.splat(likely)));
      if (count > largeWindow) narrowWindow(ctx, batch, first, last + 1, 1.05 * likely);
      for (let slot = first; slot <= last; slot += LANES)
        I.store(fourKeys.at(slot - first), I.min(sureKeysInWindow(ctx, slot), I.load(sureKeysOf(ctx).at(slot))));
      answerFour(ctx, batch, first, last + 1, fourKeys);
      first = last + 1;
    } while (first < end && askerCells[first] < rowStart + length);
  }
}

const enum Outcome {
  Answered,
  HaloTooLarge,
  Uneven,
}

function answerFromHalo(ctx: Context, batch: Batch, size: i32, mayBeUneven: bool): Outcome {
  const reach = reachOf(ctx);
  const distance = fastMin(reach.estimate, batch.maxDistance);
  const haloSize = reach.isKnown && distance < Infinity ? findHalo(ctx, batch, size, distance) : NONE;
  if (haloSize == NONE) return Outcome.HaloTooLarge;
  fitHaloGrid(ctx, batch, haloSize, distance);
  if (sortAskers(ctx, size, SORTED) > CROWDED_CELL && !mayBeUneven) return Outcome.Uneven;
  resetSureKeys(ctx, batch, SORTED, SORTED + size);
  lowerSureKeys(ctx, SORTED, SORTED + size, distance);
  sortHalo(ctx);
  answerByFours(ctx, batch, SORTED + size, distance);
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
export function answerGroup(ctx: Context, batch: Batch, members: Words, size: i32): void {
  const itemBuffer = ctx.itemBuffer;
  const reach = reachOf(ctx);
  if (!size) return;
  const box = ctx.region;
  const dims = itemBuffer.dims;
  itemBuffer.gather(0, batch.index.slots, members, size);
  if (size >= FEWEST) {
    itemBuffer.measure(0, size, box);
    const width = box.widestSide(dims);
    const canHalve = size > SMALL_GROUP && width > 0;
    reach.nextGroup(size > SMALL_GROUP && !batch.askerMask ? spacingIn(box, dims, size) : 0);
    let outcome = answerFromHalo(ctx, batch, size, !canHalve);
    if (outcome == Outcome.HaloTooLarge) {
      // The estimate may be out of date.
      reach.restart(answerAlone(ctx, batch, --size, 0), width * <f32>dims);
      outcome = answerFromHalo(ctx, batch, size, !canHalve);
    }
    if (outcome == Outcome.Answered) return;
    itemBuffer.measure(0, size, box);
    const below = canHalve ? halve(batch.index.slots, members, size, box) : 0;
    if (below) {
      answerGroup(ctx, batch, members, below);
      return answerGroup(ctx, batch, members.from(below), size - below);
    }
    reach.forget();
  }
  // Each row is likely to reach about as far as the last.
  for (let slot = 0, key = 0; slot < size; slot++) key = answerAlone(ctx, batch, slot, 1.3 * radiusOfKey(key));
}
