// The one loop over items, which every structure and every predicate shares. It tests a range of slots, appends
// those that pass to the candidates, and lets the query's collector tighten what is still wanted.

import { ALL_LANES, I, Ints, LANES, M } from 'lanes';
import { LONGEST_RANGE } from '../base/limits';
import { D2, tag } from '../base/tags';
import { kth } from '../select/kth';
import { Format, specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { Collector, RangeTest, Recheck } from '../workspace/query';
import { candidates, heap, query } from '../workspace/workspace';

function recheckFrom(start: i32): void {
  const keeps = query.recheck as Recheck;
  const end = candidates.count;
  candidates.count = start;
  for (let i = start; i < end; i++)
    if (keeps(candidates.ids[i])) candidates.push(candidates.keys[i], candidates.ids[i]);
}

@inline function feedHeap(): void {
  heap.absorb(candidates);
  if (!heap.isFull) return;
  query.maxKey = candidates.spareKeys[0];
  query.maxId = candidates.spareIds[0];
}

/** Keeps the best k candidates and their ties. If ties keep the list long anyway, ends the walk by `stopAt`. */
export function trimCandidates(): void {
  query.maxKey = kth(candidates.keys, candidates.count, query.k - 1, candidates.spareKeys, candidates.spareIds);
  candidates.dropAbove(query.maxKey);
  if (2 * candidates.count > query.trimAt) query.stopAt = 0;
}

/** Sees to the new candidates, from `start` on, when they are not simply to be listed. */
function runCollector(start: i32): void {
  if (query.recheck) recheckFrom(start);
  if (query.collector == Collector.Heap) feedHeap();
  else if (candidates.count > query.trimAt) trimCandidates();
}

// Hot loops here and elsewhere test at the bottom: V8 hoists nothing out of a loop that tests at the top.
@inline function testRange<P, D, S>(columns: Columns, start: i32, end: i32): void {
  const pitch = columns.pitch;
  const before = candidates.count;
  const maxKey = I.splat(query.maxKey);
  const mask = I.splat(query.mask);
  const exclude = I.splat(query.exclude);
  const zero = I.splat(0);
  const toKeys = candidates.keys.at(0) - candidates.ids.at(0);
  const last = columns.at(end);
  let out = candidates.ids.at(before);
  let at = columns.at(start);
  let slot = start;
  let passed = 0;
  do {
    const key = tag<P>().item<D, S>(at, pitch, slot);
    const fails = I.less(maxKey, key);
    // A vector is packed without a branch, whatever passes. With one lane, skipping a failure is quicker.
    if (LANES > 1 || !M.bits(fails)) {
      const id = I.load(at + ID * pitch);
      const isHidden = M.or(I.equal(I.and(I.load(at + LAYERS * pitch), mask), zero), I.equal(id, exclude));
      passed = M.bits(M.or(fails, isHidden)) ^ ALL_LANES;
      const packing = I.packing(passed);
      if (tag<P>().hasKeys) I.pack(out + toKeys, key, packing);
      I.pack(out, id, packing);
      out += (<usize>M.count(passed)) << 2;
    }
    slot += LANES;
  } while ((at += LANES * 4) < last);
  // The last vector's lanes past `end` were tested too. Any that passed are the last in the list, and are dropped.
  const pastEnd = LANES > 1 ? M.count(passed >> (LANES + end - slot)) : 0;
  candidates.count = ((<i32>(out - candidates.ids.at(0))) >> 2) - pastEnd;
  query.tested += end - start;

  if (query.recheck || candidates.count > query.trimAt) runCollector(before);
}

@inline function compileLoop<P, D, S>(): RangeTest {
  return (columns: Columns, start: i32, end: i32): void => testRange<P, D, S>(columns, start, end);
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
class Everything {
  @inline get hasKeys(): bool {
    return false;
  }

  @inline item<D, S>(_at: usize, _pitch: i32, _slot: i32): Ints {
    return I.splat(0);
  }
}

/** The loop for items that a region encloses. It reads no geometry, so one copy serves every format. */
@inline export function enclosedLoop(): RangeTest {
  return compileLoop<Everything, D2, Everything>();
}

/** Whether the walk can end. */
@inline export function hasEnough(): bool {
  return candidates.count >= query.stopAt;
}

/** Tests one range, which is not empty. */
@inline export function testOneRange(test: RangeTest, columns: Columns, start: i32, end: i32): void {
  test(columns, start, end);
}

/** Tests a range of any length. */
@inline export function testSlots(test: RangeTest, columns: Columns, start: i32, end: i32): void {
  for (; start < end && !hasEnough(); start += LONGEST_RANGE) test(columns, start, min(end, start + LONGEST_RANGE));
}
