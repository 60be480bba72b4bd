// The one loop over items, which every structure and every query shares.

import { ALL_LANES, I, LANES, M } from 'lanes';
import { LONGEST_RANGE } from '../limits';
import { ID, LAYERS, Slots } from '../memory/slots';
import { Shape } from '../protocol';
import { heap } from '../select/heap';
import { kth } from '../select/kth';
import { found } from '../select/list';
import { Boxes, D2, D3, Points, Spheres, tag } from '../shape/tags';
import { Collector, RangeTest, Veto, query } from './query';

function applyVeto(start: i32): void {
  const veto = query.veto as Veto;
  const end = found.count;
  found.count = start;
  for (let i = start; i < end; i++) if (!veto(found.ids[i])) found.push(found.keys[i], found.ids[i]);
}

@inline function feedHeap(): void {
  heap.absorb();
  if (!heap.isFull) return;
  query.bound = heap.worstKey;
  query.boundId = heap.worstId;
}

/** Pulls the bound in to the k-th key so far. If ties keep the list long anyway, ends the walk. */
export function trim(): void {
  query.bound = kth(found.keys, found.count, query.k - 1, found.spareKeys, found.spareIds);
  found.dropAbove(query.bound);
  if (2 * found.count > query.crowd) query.enough = 0;
}

/** Sees to the candidates from `start` on, if they are not simply to be listed. */
function settle(start: i32): void {
  if (query.veto) applyVeto(start);
  if (query.collector == Collector.Heap) feedHeap();
  else if (found.count > query.crowd) trim();
}

// Hot loops here and elsewhere test at the bottom: V8 hoists nothing out of a loop that tests at the top.
@inline function testRange<Q, D, S>(slots: Slots, start: i32, end: i32): void {
  const pitch = slots.pitch;
  const before = found.count;
  const bound = I.splat(query.bound);
  const mask = I.splat(query.mask);
  const exclude = I.splat(query.exclude);
  const zero = I.splat(0);
  const toKeys = found.keys.at(0) - found.ids.at(0);
  const last = slots.at(end);
  let out = found.ids.at(before);
  let at = slots.at(start);
  let slot = start;
  let bits = 0;
  do {
    const key = tag<Q>().item<D, S>(at, pitch, slot);
    const fails = I.less(bound, key);
    if (LANES > 1 || !M.bits(fails)) {
      const id = I.load(at + ID * pitch);
      const hidden = M.or(I.equal(I.and(I.load(at + LAYERS * pitch), mask), zero), I.equal(id, exclude));
      bits = M.bits(M.or(fails, hidden)) ^ ALL_LANES;
      const packing = I.packing(bits);
      if (tag<Q>().keyed) I.pack(out + toKeys, key, packing);
      I.pack(out, id, packing);
      out += (<usize>M.count(bits)) << 2;
    }
    slot += LANES;
  } while ((at += LANES * 4) < last);
  // Lanes past the end were tested too. Those that passed are the last in the list.
  found.count = ((<i32>(out - found.ids.at(0))) >> 2) - (LANES > 1 ? M.count(bits >> (LANES + end - slot)) : 0);
  query.tested += end - start;

  if (query.veto || found.count > query.crowd) settle(before);
}

@inline function testOf<Q, D, S>(): RangeTest {
  return (slots: Slots, start: i32, end: i32): void => testRange<Q, D, S>(slots, start, end);
}

@inline function testOfShape<Q, D>(shape: Shape): RangeTest {
  if (shape == Shape.Point) return testOf<Q, D, Points>();
  return shape == Shape.Sphere ? testOf<Q, D, Spheres>() : testOf<Q, D, Boxes>();
}

/** The loop for a visitor on these items. */
export function rangeTest<Q>(slots: Slots): RangeTest {
  return slots.dims == 2 ? testOfShape<Q, D2>(slots.shape) : testOfShape<Q, D3>(slots.shape);
}

/** The loop for a visitor that does not look at the items' geometry. */
@inline export function blindTest<Q>(): RangeTest {
  return testOf<Q, D2, Points>();
}

@inline export function isDone(): bool {
  return found.count >= query.enough;
}

/** Tests a range of any length. */
@inline export function visit(test: RangeTest, slots: Slots, start: i32, end: i32): void {
  for (; start < end && !isDone(); start += LONGEST_RANGE) test(slots, start, min(end, start + LONGEST_RANGE));
}
