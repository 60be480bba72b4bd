// Where pairs go once they are found: straight to the outbox, or first into bins to be sorted.

import { I, Ints, LANES, M } from 'lanes';
import { PAIR_BATCH, QUAD } from '../base/limits';
import { Words, fillWords, words } from '../base/pointer';
import { Context } from '../context/context';
import { narrowPairs } from '../predicates/narrow';
import { ALL_PAIRS, Tiles } from '../predicates/tile-loop';
import { sortById } from '../select/sort';
import { lacks } from '../store/layers';
import { lowestBit } from '../store/sparse-set';
import { Batch } from './batch';
import { dealPairs } from './bins';

/** Where the second ids of a join's batch of pairs lie, after the first. */
const SECONDS = PAIR_BATCH + 16;
const TILES_AT_ONCE = PAIR_BATCH / (QUAD * QUAD);

/** Posts the pairs, or deals them into bins. It may overwrite both arrays. */
function postPairs(ctx: Context, batch: Batch, firsts: Words, seconds: Words, count: i32): void {
  if (batch.binThreads) return dealPairs(ctx, firsts, seconds, count);
  const stream = ctx.outbox.ids;
  for (let done = 0, length = 0; done < count; done += length) {
    const out = stream.end;
    length = min(count - done, stream.space >> 1);
    let i = 0;
    do I.zip(out.at(2 * i), I.load(firsts.at(done + i)), I.load(seconds.at(done + i)));
    while ((i += LANES) < length);
    stream.advance(2 * length);
  }
}

/** The `Post` that pairs an asker with each of the candidates. */
export function postPartners(ctx: Context, batch: Batch, id: i32): void {
  const partners = ctx.candidates;
  if (!partners.count) return;
  // Askers come in order of id, so pairs in which they are first need no more sorting than this.
  if (ctx.args.isSorted && !batch.isSwapped) sortById(partners, partners.count);
  fillWords(partners.keys, id, partners.count);
  if (batch.isSwapped) postPairs(ctx, batch, partners.ids, partners.keys, partners.count);
  else postPairs(ctx, batch, partners.keys, partners.ids, partners.count);
}

/** The same within one index. Where either item could come first, the lower id does. */
export function postOwnPartners(ctx: Context, batch: Batch, id: i32): void {
  const layers = ctx.items.layers;
  const ids = ctx.candidates.ids;
  let kept = 0;
  for (let i = 0, count = ctx.candidates.count; i < count; i++) {
    const other = (ids[kept] = ids[i]);
    const first = batch.isSwapped ? other : id;
    const second = batch.isSwapped ? id : other;
    kept += i32(first < second) | i32(!(layers[second] & batch.rowMask)) | i32(!(layers[first] & batch.candidateMask));
  }
  ctx.candidates.count = kept;
  postPartners(ctx, batch, id);
}

/** Of a join's pairs, which have the lower id first, keeps those with an item on each side of `between`, in that order. */
function keepPairsBetween(batch: Batch, firsts: Words, seconds: Words, count: i32): i32 {
  const layers = batch.index.items.layers.at(0);
  const mask = I.splat(batch.mask);
  const rowMask = I.splat(batch.rowMask);
  const candidateMask = I.splat(batch.candidateMask);
  // The last vector looks up items past the end.
  I.store(firsts.at(count), I.splat(0));
  I.store(seconds.at(count), I.splat(0));
  let kept = 0;
  for (let i = 0; i < count; i += LANES) {
    const a = I.load(firsts.at(i));
    const b = I.load(seconds.at(i));
    const layersA = I.lookUp(layers, firsts.at(i));
    const layersB = I.lookUp(layers, seconds.at(i));
    const failsForward = M.or(lacks(layersA, rowMask), lacks(layersB, candidateMask));
    const failsBackward = M.or(lacks(layersB, rowMask), lacks(layersA, candidateMask));
    const isHidden = M.or(lacks(layersA, mask), lacks(layersB, mask));
    const passed = M.bits(M.unless(M.first(count - i), M.or(isHidden, M.and(failsForward, failsBackward))));
    I.pack(firsts.at(kept), I.choose(failsForward, b, a), I.packing(passed));
    I.pack(seconds.at(kept), I.choose(failsForward, a, b), I.packing(passed));
    kept += M.count(passed);
  }
  return kept;
}

/** Pairs one item with those of a vector of others whose bits are set, at `out` among the firsts. Returns the new end. */
@inline function appendPairs(out: usize, item: Ints, others: Ints, bits: i32): usize {
  const partners = I.packed(others, I.packing(bits));
  I.store(out, I.lesser(item, partners));
  I.store(out + 4 * SECONDS, I.greater(item, partners));
  return out + ((<usize>M.count(bits)) << 2);
}

/** Lists the pairs of the tiles from `first` to `end`, with the lower id first, and returns how many. */
function listPairs(tiles: Tiles, first: i32, end: i32, firsts: Words): i32 {
  const ids = tiles.question.slots.ids;
  const toLists = tiles.lists.at(0) - tiles.heads.at(0);
  const quads = ids.from(tiles.origin);
  const last = tiles.heads.at(end);
  let tile = tiles.heads.at(first);
  let out = firsts.at(0);
  do {
    const head = load<i32>(tile);
    const askers = quads.from(head >>> 16);
    const list = load<Words>(tile + toLists);
    if (LANES == QUAD) {
      const own = I.load(askers.at(0));
      out = appendPairs(out, I.splatAt(ids.at(list[0])), own, head & 15);
      out = appendPairs(out, I.splatAt(ids.at(list[1])), own, (head >> 4) & 15);
      out = appendPairs(out, I.splatAt(ids.at(list[2])), own, (head >> 8) & 15);
      out = appendPairs(out, I.splatAt(ids.at(list[3])), own, (head >> 12) & 15);
      continue;
    }
    for (let pairs = head & ALL_PAIRS; pairs; pairs &= pairs - 1) {
      const bit = lowestBit(pairs);
      out = appendPairs(out, I.splatAt(ids.at(list[bit >> 2])), I.load(askers.at(bit & 3)), 1);
    }
  } while ((tile += 4) < last);
  return (<i32>(out - firsts.at(0))) >> 2;
}

/** The consumer of a self-join for pairs. */
export function postTiles(ctx: Context, consumer: usize, tiles: Tiles): void {
  const batch = changetype<Batch>(consumer);
  const firsts = words(ctx.driverMemory);
  const seconds = firsts.from(SECONDS);
  for (let tile = 0; tile < tiles.count; tile += TILES_AT_ONCE) {
    let count = listPairs(tiles, tile, min(tile + TILES_AT_ONCE, tiles.count), firsts);
    if (!batch.isSymmetric) count = keepPairsBetween(batch, firsts, seconds, count);
    if (ctx.items.hasRecords) count = narrowPairs(ctx, firsts, seconds, count, batch.maxDistance);
    postPairs(ctx, batch, firsts, seconds, count);
  }
}
