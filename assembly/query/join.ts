// The inner loop of `pairs`: a vector of slots against each of some slots before them.

import { F, I, Ints, LANES, M } from 'lanes';
import { JOIN_STRETCH, PAIR_BATCH } from '../limits';
import { intArgs, realArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { Slots } from '../memory/slots';
import { Arg, Shape } from '../protocol';
import { List } from '../select/list';
import { sort } from '../select/sort';
import { separation } from '../shape/distance';
import { Boxes, D2, D3, Points, Spheres } from '../shape/tags';
import { World } from '../world/world';
import { query } from './query';

export type JoinTest = (slots: Slots, first: i32, end: i32, start: i32, stop: i32) => void;

export const enum Outcome {
  Going,
  /** The join does not apply, or has found too many pairs to sort at once. */
  ByRow,
  /** The slots have moved, or the bindings want no more. */
  Broken,
}

/** Four slots are joined at a time on every backend, so that all find pairs in one order. */
export const QUAD = 4;

@unmanaged
export class Join {
  test: JoinTest;
  outcome: Outcome;
  /** The most pairs that may wait. */
  room: i32;

  open(world: World): void {
    const slots = world.slots;
    this.test = slots.dims == 2 ? testOfShape<D2>(slots.shape) : testOfShape<D3>(slots.shape);
    this.room = intArgs[Arg.Sorted] ? 2 * world.scratch.unit - QUAD * JOIN_STRETCH : PAIR_BATCH;
    waiting.useBench(world.scratch);
  }

  /** Pairs each of the four slots from `first`, if before `end`, with each earlier one from `start` to `stop`. */
  @inline run(world: World, first: i32, end: i32, start: i32, stop: i32): void {
    for (; start < stop && this.outcome == Outcome.Going; start += JOIN_STRETCH) {
      this.test(world.slots, first, end, start, min(stop, start + JOIN_STRETCH));
      if (waiting.count <= this.room) continue;
      if (intArgs[Arg.Sorted]) this.outcome = Outcome.ByRow;
      else this.post(world);
    }
  }

  post(world: World): void {
    for (let i = 0; i < waiting.count; i += LANES) {
      const a = I.load(waiting.keys.at(i));
      const b = I.load(waiting.ids.at(i));
      I.store(waiting.keys.at(i), I.min(a, b));
      I.store(waiting.ids.at(i), I.max(a, b));
    }
    if (intArgs[Arg.Sorted]) sort(waiting, waiting.count, false, world.scratch);
    outbox.postPairs(waiting.keys, waiting.ids, waiting.count);
    waiting.count = 0;
    if (!outbox.wanted) this.outcome = Outcome.Broken;
  }
}

export const join = changetype<Join>(memory.data(offsetof<Join>(), 8));

/** A pair is a key and an id, so that it sorts like any other result. */
const waiting = changetype<List>(memory.data(offsetof<List>(), 8));

/** The numbers of those slots that are in the mask and before `end`. The others become 0, which follows no slot. */
@inline function liveSlots(slots: Slots, slot: i32, end: i32): Ints {
  const isHidden = I.equal(I.and(I.load(slots.layers.at(slot)), I.splat(intArgs[Arg.Mask])), I.splat(0));
  const isLive = M.unless(I.less(I.from(slot), I.splat(end)), isHidden);
  return I.choose(isLive, I.from(slot), I.splat(0));
}

function testQuad<D, S>(slots: Slots, first: i32, end: i32, start: i32, stop: i32): void {
  const pitch = slots.pitch;
  const mask = intArgs[Arg.Mask];
  const distance = F.splat(realArgs[Arg.Distance]);
  const toIds = waiting.ids.at(0) - waiting.keys.at(0);
  const base = slots.base;
  const live = liveSlots(slots, first, end);
  const ids = I.load(slots.ids.at(first));
  let out = waiting.keys.at(waiting.count);
  let slot = start;
  do {
    const other = base + ((<usize>slot) << 2);
    // A hidden item takes a slot number that nothing follows.
    const place = I.splat(select(slot, i32.MAX_VALUE, (load<i32>(other - pitch) & mask) != 0));
    let lane = 0;
    do {
      const at = base + ((<usize>(first + lane)) << 2);
      const follows = I.less(place, LANES == QUAD ? live : liveSlots(slots, first + lane, end));
      const bits = M.bits(M.and(follows, F.atMost(separation<D, S>(at, pitch, other, pitch), distance)));
      I.pack(out, LANES == QUAD ? ids : I.load(at - 2 * pitch), I.packing(bits));
      I.store(out + toIds, I.splatAt(other - 2 * pitch));
      out += (<usize>M.count(bits)) << 2;
    } while ((lane += LANES) < QUAD && LANES < QUAD);
  } while (++slot < stop);
  waiting.count = (<i32>(out - waiting.keys.at(0))) >> 2;
  query.tested += QUAD * (stop - start);
}

@inline function testOf<D, S>(): JoinTest {
  return (slots: Slots, first: i32, end: i32, start: i32, stop: i32): void =>
    testQuad<D, S>(slots, first, end, start, stop);
}

@inline function testOfShape<D>(shape: Shape): JoinTest {
  if (shape == Shape.Point) return testOf<D, Points>();
  return shape == Shape.Sphere ? testOf<D, Spheres>() : testOf<D, Boxes>();
}
