// The one loop over items, which every structure and every predicate shares. It tests ranges of slots, appends
// those that pass to the candidates, and sifts them, which may tighten what is still wanted.

import { ALL_LANES, I, LANES, M, Mask } from 'lanes';
import { Words } from '../base/pointer';
import { D2, tag } from '../base/tags';
import { Context, RangeTest } from '../context/context';
import { Keeping } from '../context/query';
import { NONE } from '../protocol';
import { kth } from '../select/kth';
import { isSolid } from '../shapes/bounds';
import { Format } from '../shapes/format';
import { specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { lacks } from '../store/layers';
import { InCone } from './cone';
import { narrowCandidates } from './narrow';
import { InRadius, Near } from './near';
import { Output } from './predicate';
import { NearRay, touchSlots } from './ray';

function keepInSecondMask(ctx: Context, start: i32): void {
  const candidates = ctx.candidates;
  const layers = ctx.items.layers;
  const end = candidates.count;
  candidates.count = start;
  for (let i = start; i < end; i++)
    if (layers[candidates.ids[i]] & ctx.secondMask) candidates.push(candidates.keys[i], candidates.ids[i]);
}

@inline function feedHeap(ctx: Context): void {
  ctx.heap.absorb(ctx.candidates);
  if (!ctx.heap.isFull) return;
  ctx.maxKey = ctx.candidates.spareKeys[0];
  ctx.maxId = ctx.candidates.spareIds[0];
}

/**
 * Keeps the best k candidates and their ties. It ends the walk, by `stopAt`, where only a best-first search would prune:
 * if ties keep the list long anyway, or if the k are all solids that touch the probe.
 */
export function trimCandidates(ctx: Context): void {
  const candidates = ctx.candidates;
  ctx.maxKey = kth(candidates.keys, candidates.count, ctx.k - 1, candidates.spareKeys, candidates.spareIds);
  candidates.dropAbove(ctx.maxKey);
  if (2 * candidates.count > ctx.trimAt || ctx.maxKey < 0) ctx.stopAt = 0;
}

/** Sees to the new candidates, from `start` on, when they are not simply to be listed. */
function sift(ctx: Context, start: i32): void {
  if (ctx.secondMask != -1) keepInSecondMask(ctx, start);
  if (ctx.exactTest) narrowCandidates(ctx, start);
  if (ctx.keeping == Keeping.Heap) feedHeap(ctx);
  else if (ctx.candidates.count > ctx.trimAt) trimCandidates(ctx);
}

// Hot loops here and elsewhere test at the bottom: V8 hoists nothing out of a loop that tests at the top.
@inline function listRanges<P, D, S>(ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void {
  const candidates = ctx.candidates;
  const hasKeys = tag<P>().output == Output.KeysAndIds;
  const pitch = columns.pitch;
  const base = columns.base;
  const maxKey = I.splat(ctx.maxKey);
  const mask = I.splat(ctx.mask);
  const exclude = I.splat(ctx.exclude);
  const mayHide = !columns.showsAll(ctx.mask) || ctx.exclude != NONE;
  const toKeys = candidates.keys.at(0) - candidates.ids.at(0);
  let out = candidates.ids.at(candidates.count);
  let tested = ctx.tested;
  do {
    let slot = ranges[0];
    const end = ranges[1];
    let at = base + ((<usize>slot) << 2);
    let passed = 0;
    tested += end - slot;
    do {
      const result = tag<P>().item<D, S>(ctx, at, pitch);
      // A vector is packed without a branch, whatever passes. With one lane, skipping a failure is quicker.
      if (LANES > 1 || (hasKeys ? !M.bits(I.less(maxKey, result)) : M.bits(result) != 0)) {
        const id = I.load(at + ID * pitch);
        passed = hasKeys ? M.bits(I.less(maxKey, result)) ^ ALL_LANES : M.bits(result);
        if (mayHide) passed &= ~M.bits(M.or(lacks(I.load(at + LAYERS * pitch), mask), I.equal(id, exclude)));
        const packing = I.packing(passed);
        if (hasKeys) I.pack(out + toKeys, result, packing);
        if (tag<P>().output == Output.Slots) I.pack(out, I.from(slot), packing);
        else I.pack(out, id, packing);
        out += (<usize>M.count(passed)) << 2;
      }
      at += LANES * 4;
    } while ((slot += LANES) < end);
    // The last vector's lanes past `end` were tested too. Any that passed are the last in the list, and are dropped.
    if (LANES > 1) out -= (<usize>M.count(passed >> (LANES + end - slot))) << 2;
  } while ((ranges = ranges.from(2)) != rangesEnd);
  candidates.count = (<i32>(out - candidates.ids.at(0))) >> 2;
  ctx.tested = tested;
}

@inline function testRanges<P, D, S>(ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void {
  const before = ctx.candidates.count;
  listRanges<P, D, S>(ctx, columns, ranges, rangesEnd);
  if (ctx.secondMask != -1 || ctx.exactTest || ctx.candidates.count > ctx.trimAt) sift(ctx, before);
}

@inline function compileLoop<P, D, S>(): RangeTest {
  return (ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void =>
    testRanges<P, D, S>(ctx, columns, ranges, rangesEnd);
}

@unmanaged
class ItemLoop<P> {
  @inline compile<D, S>(): RangeTest {
    return compileLoop<P, D, S>();
  }
}

/** The loop for a predicate, on items of this format. */
export function itemLoop<P>(format: Format): RangeTest {
  return specialise<ItemLoop<P>, RangeTest>(format);
}

@unmanaged
class RadiusLoop {
  @inline compile<D, S>(): RangeTest {
    // Only points gain enough by sparing their roots to be worth a loop of their own.
    if (isSolid<S>()) return compileLoop<Near, D, S>();
    return compileLoop<InRadius, D, S>();
  }
}

/** The loop for items near the probe, when their keys are not needed. `ctx.distance` must be that of `ctx.maxKey`. */
export function radiusLoop(format: Format): RangeTest {
  return specialise<RadiusLoop, RangeTest>(format);
}

@unmanaged
class ConeLoop {
  @inline compile<D, S>(): RangeTest {
    if (tag<S>().isRound) return compileLoop<InCone, D, S>();
    return unreachable();
  }
}

/** The loop for items near the probe and in the argument block's cone. */
export function coneLoop(format: Format): RangeTest {
  return specialise<ConeLoop, RangeTest>(format);
}

@inline function castAtRanges<D, S>(ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void {
  const before = ctx.candidates.count;
  listRanges<NearRay, D, S>(ctx, columns, ranges, rangesEnd);
  if (ctx.candidates.count == before) return;
  touchSlots<D, S>(ctx, columns, before);
  if (ctx.candidates.count > ctx.trimAt) sift(ctx, before);
}

@unmanaged
class CastLoop {
  @inline compile<D, S>(): RangeTest {
    return (ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void =>
      castAtRanges<D, S>(ctx, columns, ranges, rangesEnd);
  }
}

/** The loop for items that `ctx.ray` hits. */
export function castLoop(format: Format): RangeTest {
  return specialise<CastLoop, RangeTest>(format);
}

@unmanaged
class Everything {
  @inline get output(): Output {
    return Output.Ids;
  }

  @inline item<D, S>(_ctx: Context, _at: usize, _pitch: i32): Mask {
    return M.first(LANES);
  }
}

/** The loop for items that a region encloses. It reads no geometry, so one copy serves every format. */
@inline export function enclosedLoop(): RangeTest {
  return compileLoop<Everything, D2, Everything>();
}
