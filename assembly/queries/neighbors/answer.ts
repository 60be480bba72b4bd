// Finding the rows of four askers in the item buffer: from their window where that is sure to be right, or else alone.

import { ALL_LANES, I, LANES, M } from 'lanes';
import { QUAD } from '../../base/limits';
import { fromBits } from '../../base/numbers';
import { Words, words } from '../../base/pointer';
import { Context, RangeTest } from '../../context/context';
import { Keeping } from '../../context/query';
import { itemLoop } from '../../predicates/item-loop';
import { narrowBy, nearProbe } from '../../predicates/narrow';
import { Near, setProbeFields, setProbeToItem } from '../../predicates/near';
import {
  BELOW_PADDING,
  EXTRA_PICKS,
  KeyLoop,
  MAX_PICKED,
  addPaddingQuad,
  keyLoopFor,
  listQuads,
  pickNearest,
  pickedBounds,
  pickedRow,
} from '../../predicates/nearest-loop';
import { stripsNearBody } from '../../predicates/strips';
import { MISS } from '../../select/list';
import { sort } from '../../select/sort';
import { loadOneBody } from '../../store/bodies';
import { Fields } from '../../store/fields';
import { Batch } from '../batch';
import { findNearest } from '../nearest';
import { chargeProbe } from '../probes';
import { sureKeysOf } from './halo';
import { haloGridOf } from './halo-grid';
import { ANSWERER, stateAt } from './memory';
import { reachOf } from './reach';
import { RowTable } from './table';
import { windowOf } from './window';

@unmanaged
export class Answerer {
  table: RowTable;
  nearTest: RangeTest;
  keyLoop: KeyLoop;

  /** For each of four askers, a key that its row ends by. */
  @inline get lastKeys(): Words {
    return words(changetype<usize>(this) + 16);
  }
}

@inline export function answererOf(ctx: Context): Answerer {
  return stateAt<Answerer>(ctx, ANSWERER);
}

/** Starts a part, whose rows go to a table. */
export function openAnswerer(ctx: Context, table: RowTable): void {
  const answerer = answererOf(ctx);
  answerer.table = table;
  answerer.nearTest = itemLoop<Near>(ctx.items);
  answerer.keyLoop = keyLoopFor(ctx.items);
  ctx.haloBuffer.copyFormat(ctx.items);
  reachOf(ctx).isSolid = ctx.items.isSolid;
}

/** Finds the k nearest to the item in a slot by a search of its own, from a radius of `guess` unless that is 0. */
export function searchAlone(ctx: Context, batch: Batch, source: Fields, slot: i32, id: i32, guess: f32): void {
  setProbeToItem(ctx, source, slot);
  ctx.begin(batch.walkMask, id, batch.secondMask);
  ctx.useTest(itemLoop<Near>(source));
  narrowBy(ctx, nearProbe, stripsNearBody);
  if (ctx.exactTest) loadOneBody(ctx.items, id, ctx.probeBody);
  ctx.guess = guess;
  findNearest(ctx, batch.index, batch.k, batch.maxKey, true);
}

/** A guess for `searchAlone`, from a row's last key. */
@inline export function radiusOfKey(key: i32): f32 {
  return key > 0 && key <= BELOW_PADDING ? fromBits(key) : 0;
}

/** Answers an asker in the item buffer so, and returns the row's last key. */
export function answerAlone(ctx: Context, batch: Batch, slot: i32, guess: f32): i32 {
  const id = ctx.itemBuffer.ids[slot];
  searchAlone(ctx, batch, ctx.itemBuffer, slot, id, guess);
  chargeProbe(ctx);
  answererOf(ctx).table.write(id, ctx.candidates);
  return ctx.candidates.count == batch.k ? ctx.lastKey : batch.maxKey;
}

/** For an asker whose row goes on past its window. `bound` is a key that the row is known to end by. */
function answerBeyondWindow(ctx: Context, batch: Batch, slot: i32, bound: i32): i32 {
  const lastKey = answerAlone(ctx, batch, slot, radiusOfKey(bound));
  if (lastKey <= sureKeysOf(ctx)[slot]) windowOf(ctx).widen();
  return lastKey;
}

function listWindow(ctx: Context, maxKey: i32): void {
  const window = windowOf(ctx);
  ctx.keepBy(Keeping.List, maxKey);
  ctx.candidates.count = 0;
  if (window.rangesEnd != window.ranges) answererOf(ctx).nearTest(ctx, ctx.haloBuffer, window.ranges, window.rangesEnd);
}

/** Answers by sorting the window's items up to `bound`, and returns the row's last key. */
function answerBySorting(ctx: Context, batch: Batch, slot: i32, sureKey: i32, bound: i32): i32 {
  const candidates = ctx.candidates;
  setProbeFields(ctx, ctx.itemBuffer, slot);
  ctx.begin(-1, ctx.itemBuffer.ids[slot]);
  // The fewer items a row is sorted from, the better.
  const firstKey = min(bound == MISS ? windowOf(ctx).likelyKey : bound, sureKey);
  listWindow(ctx, firstKey);
  if (candidates.count < batch.k && firstKey < sureKey) listWindow(ctx, sureKey);
  ctx.cost.tested += ctx.tested;
  if (candidates.count < batch.k && sureKey != batch.maxKey) return answerBeyondWindow(ctx, batch, slot, bound);
  sort(candidates, batch.k, true);
  const lastKey = candidates.count == batch.k ? candidates.keys[batch.k - 1] : batch.maxKey;
  candidates.zeroNegativeKeys();
  answererOf(ctx).table.write(ctx.itemBuffer.ids[slot], candidates);
  return lastKey;
}

/** Answers from a lane's picks, which are in their true order, and returns the row's last key. */
@inline function answerFromPicks(ctx: Context, batch: Batch, slot: i32, lane: i32, sureKey: i32): i32 {
  const id = ctx.itemBuffer.ids[slot];
  const picks = pickedRow(ctx, lane, id);
  let count = batch.k;
  let lastKey = picks.key(ctx, lane, count - 1);
  if (lastKey > min(sureKey, BELOW_PADDING)) {
    if (sureKey != batch.maxKey) return answerBeyondWindow(ctx, batch, slot, lastKey);
    while (count > 0 && picks.key(ctx, lane, count - 1) > min(sureKey, BELOW_PADDING)) count--;
    lastKey = sureKey;
  }
  writeRows(ctx, slot - lane, 1 << lane, count);
  return lastKey;
}

/** Lists the window for picking, and returns the number of quads; 0 if it should be sorted instead. */
@inline function listForPicking(ctx: Context, batch: Batch): i32 {
  const window = windowOf(ctx);
  if (batch.k > MAX_PICKED || window.rangesEnd == window.ranges) return 0;
  let quads = listQuads(ctx, window.ranges, window.rangesEnd);
  while (quads && quads * QUAD < batch.k + EXTRA_PICKS) quads = addPaddingQuad(ctx, quads, haloGridOf(ctx).haloSize);
  return quads;
}

/** Writes the rows of the lanes whose bits are set, which have k picks each in their true order. */
function writeRows(ctx: Context, first: i32, lanes: i32, k: i32): void {
  const table = answererOf(ctx).table;
  const ids = ctx.itemBuffer.ids.from(first);
  do {
    const lane = LANES > 1 ? ctz(lanes) : 0;
    const id = ids[lane];
    const row = table.rowOf(id);
    pickedRow(ctx, lane, id).write(ctx, lane, k, row, row.from(table.width));
    table.close(row, k);
  } while ((lanes &= lanes - 1));
}

/** Answers up to four askers, from `first` to `end`. Each window has every item up to its asker's key in `keys`. */
export function answerFour(ctx: Context, batch: Batch, first: i32, end: i32, keys: Words): void {
  const answerer = answererOf(ctx);
  const lastKeys = answererOf(ctx).lastKeys;
  const quads = listForPicking(ctx, batch);
  let unsure = ALL_LANES;
  let whole = 0;
  for (let i = 0; i < end - first; i++) {
    const lane = i & (LANES - 1);
    if (lane == 0) {
      I.store(lastKeys.at(i), I.splat(MISS));
      if (quads) {
        unsure = pickNearest(ctx, answerer.keyLoop, first + i, quads, batch.k);
        const bounds = pickedBounds(ctx, batch.k);
        const isBeyond = I.less(I.min(I.load(keys.at(i)), I.splat(BELOW_PADDING)), bounds);
        I.store(lastKeys.at(i), bounds);
        whole = M.bits(M.unless(M.first(end - first - i), isBeyond)) & ~unsure;
        if (whole) writeRows(ctx, first + i, whole, batch.k);
        if (LANES == QUAD && whole == ALL_LANES) break;
      }
    }
    if ((whole >> lane) & 1) continue;
    if (!((unsure >> lane) & 1)) lastKeys[i] = answerFromPicks(ctx, batch, first + i, lane, keys[i]);
    else lastKeys[i] = answerBySorting(ctx, batch, first + i, keys[i], lastKeys[i]);
  }
  reachOf(ctx).add(lastKeys, end - first);
  ctx.cost.tested += (end - first) * min(quads * QUAD, haloGridOf(ctx).haloSize);
}
