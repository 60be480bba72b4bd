// The inner loop of `pairs`: four slots, one in each lane, against each of a range of earlier slots.

import { F, I, Ints, LANES, M } from 'lanes';
import { JOIN_RANGE, PAIR_BATCH } from '../base/limits';
import { tag } from '../base/tags';
import { sort } from '../select/sort';
import { Format, specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { DRIVER_MEMORY, isPartGoing, outbox, pairList, partCost, query, scratch } from '../workspace/workspace';

type QuadTest = (columns: Columns, quad: i32, quadEnd: i32, start: i32, end: i32) => void;

/** Four slots are joined at a time on every backend, so that all find pairs in one order. */
export const QUAD = 4;

/** A running join. It reads its mask from `query`, and collects in `pairList`. */
@unmanaged
export class Join {
  test: QuadTest;
  distance: f32;
  isSorted: bool;
  /** The most pairs that may wait in the list. */
  capacity: i32;
  /** The slots from here on have been paired with each other already. */
  pairedFrom: i32;

  /** Allocates the list from the scratch. Sorted pairs must all fit in it, or the part is abandoned. */
  open(format: Format, distance: f32, isSorted: bool): void {
    this.test = specialise<PairLoop, QuadTest>(format);
    this.distance = distance;
    this.isSorted = isSorted;
    this.capacity = isSorted ? 2 * scratch.length - QUAD * JOIN_RANGE : PAIR_BATCH;
    const length = this.capacity + QUAD * JOIN_RANGE;
    pairList.count = 0;
    pairList.keys = scratch.allocate(length);
    pairList.ids = scratch.allocate(length);
    pairList.spareKeys = scratch.allocate(length);
    pairList.spareIds = scratch.allocate(length);
  }

  close(): void {
    if (isPartGoing()) this.post();
    scratch.free(pairList.keys);
  }

  /** Pairs each of the four slots from `quad`, if before `quadEnd`, with each earlier one from `start` to `end`. */
  @inline run(columns: Columns, quad: i32, quadEnd: i32, start: i32, end: i32): void {
    for (; start < end; start += JOIN_RANGE) {
      if (pairList.count > this.capacity && !this.makeSpace()) return;
      this.test(columns, quad, quadEnd, start, min(end, start + JOIN_RANGE));
    }
  }

  private makeSpace(): bool {
    if (this.isSorted) partCost.isAbandoned = true;
    else if (isPartGoing()) this.post();
    return isPartGoing();
  }

  private post(): void {
    for (let i = 0; i < pairList.count; i += LANES) {
      const a = I.load(pairList.keys.at(i));
      const b = I.load(pairList.ids.at(i));
      I.store(pairList.keys.at(i), I.min(a, b));
      I.store(pairList.ids.at(i), I.max(a, b));
    }
    if (this.isSorted) sort(pairList, pairList.count, false);
    outbox.postPairs(pairList.keys, pairList.ids, pairList.count);
    pairList.count = 0;
  }
}

export const join = changetype<Join>(DRIVER_MEMORY);

/** The numbers of those slots that are in the mask and before `end`. The others become 0, which follows no slot. */
@inline function visibleSlots(columns: Columns, slot: i32, end: i32): Ints {
  const isHidden = I.equal(I.and(I.load(columns.layers.at(slot)), I.splat(query.mask)), I.splat(0));
  return I.choose(M.unless(I.less(I.from(slot), I.splat(end)), isHidden), I.from(slot), I.splat(0));
}

function testQuad<D, S>(columns: Columns, quad: i32, quadEnd: i32, start: i32, end: i32): void {
  const pitch = columns.pitch;
  const mask = query.mask;
  const distance = F.splat(join.distance);
  const toIds = pairList.ids.at(0) - pairList.keys.at(0);
  const base = columns.base;
  const visible = visibleSlots(columns, quad, quadEnd);
  const ids = I.load(columns.ids.at(quad));
  let out = pairList.keys.at(pairList.count);
  let slot = start;
  do {
    const other = base + ((<usize>slot) << 2);
    // A hidden item takes a slot number that nothing follows.
    const place = I.splat(select(slot, i32.MAX_VALUE, (load<i32>(other + LAYERS * pitch) & mask) != 0));
    let lane = 0;
    do {
      const at = base + ((<usize>(quad + lane)) << 2);
      const follows = I.less(place, LANES == QUAD ? visible : visibleSlots(columns, quad + lane, quadEnd));
      const passed = M.bits(M.and(follows, F.atMost(tag<S>().separation<D>(at, pitch, other, pitch), distance)));
      I.pack(out, LANES == QUAD ? ids : I.load(at + ID * pitch), I.packing(passed));
      I.store(out + toIds, I.splatAt(other + ID * pitch));
      out += (<usize>M.count(passed)) << 2;
    } while ((lane += LANES) < QUAD && LANES < QUAD);
  } while (++slot < end);
  pairList.count = (<i32>(out - pairList.keys.at(0))) >> 2;
  query.tested += QUAD * (end - start);
}

@inline function compileLoop<D, S>(): QuadTest {
  return (columns: Columns, quad: i32, quadEnd: i32, start: i32, end: i32): void =>
    testQuad<D, S>(columns, quad, quadEnd, start, end);
}

@unmanaged
class PairLoop {
  @inline compile<D, S>(): QuadTest {
    return compileLoop<D, S>();
  }
}
