// The inner loops of `pairs`, which fill the pair buffer. They take their mask and distance from `query`.

import { F, Floats, I, Ints, LANES, M, Mask } from 'lanes';
import { BUCKET_BATCH, QUAD } from '../base/limits';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { Format, specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { RangeTest } from '../workspace/query';
import { isPartGoing, pairBuffer, query } from '../workspace/workspace';

/** A bit for each of a vector of items that is visible and near enough to one other. */
// prettier-ignore
@inline function pairingLanes<D, S>(
  at: usize, pitch: i32, item: usize, itemPitch: i32, distance: Floats, squared: Floats, mask: Ints, isWanted: Mask,
): i32 {
  const isNear = M.and(tag<S>().isWithin<D>(at, pitch, item, itemPitch, distance, squared), isWanted);
  if (LANES == 1 && !M.bits(isNear)) return 0;
  return M.bits(M.unless(isNear, I.equal(I.and(I.load(at + LAYERS * pitch), mask), I.splat(0))));
}

/** Appends at `out`, an address among the first ids, and returns the next. */
@inline function appendPairs(out: usize, toSeconds: usize, id: Ints, otherIds: usize, lanes: i32): usize {
  if (LANES == 1 && !lanes) return out;
  I.store(out, id);
  I.pack(out + toSeconds, I.load(otherIds), I.packing(lanes));
  return out + ((<usize>M.count(lanes)) << 2);
}

/** Pairs the probe, which is the item `query.exclude`, with ranges of slots. */
@inline function pairWithProbe<D, S>(columns: Columns, ranges: Words, rangesEnd: Words): void {
  const id = I.splat(query.exclude);
  const pitch = columns.pitch;
  const distance = F.splat(query.distance);
  const squared = F.splat(query.squaredDistance);
  const mask = I.splat(query.mask);
  const toSeconds = pairBuffer.seconds.at(0) - pairBuffer.firsts.at(0);
  let out = pairBuffer.firsts.at(pairBuffer.count);
  do {
    let at = columns.at(ranges[0]);
    let left = ranges[1] - ranges[0];
    query.tested += left;
    do {
      const lanes = pairingLanes<D, S>(at, pitch, query.probe.at(0), 4, distance, squared, mask, M.first(left));
      out = appendPairs(out, toSeconds, id, at + ID * pitch, lanes);
      at += LANES * 4;
    } while ((left -= LANES) > 0);
  } while ((ranges = ranges.from(2)) != rangesEnd);
  pairBuffer.count = (<i32>(out - pairBuffer.firsts.at(0))) >> 2;
}

/**
 * A list of items, each with a range of slots left to pair with. It is three arrays: the item's address, the range's
 * address, and the range's length.
 */
// prettier-ignore
@unmanaged
export class PairTasks {
  @inline get items(): Words { return changetype<Words>(this); }
  @inline get starts(): Words { return this.items.from(BUCKET_BATCH + 4); }
  @inline get lengths(): Words { return this.items.from(2 * (BUCKET_BATCH + 4)); }
}

/** Pairs each of `count` tasks' items with the first QUAD slots of its range. */
export type PairStep = (tasks: PairTasks, count: i32, pitch: i32) => void;

/** Ranges are mostly a vector or two long, and a loop over each would be mispredicted at every item. */
@inline function stepTasks<D, S>(tasks: PairTasks, count: i32, pitch: i32): void {
  const distance = F.splat(query.distance);
  const squared = F.splat(query.squaredDistance);
  const mask = I.splat(query.mask);
  const toSeconds = pairBuffer.seconds.at(0) - pairBuffer.firsts.at(0);
  const laneNumbers = I.from(0);
  const end = tasks.items.at(count);
  let out = pairBuffer.firsts.at(pairBuffer.count);
  do {
    const item = <usize>tasks.items[0];
    const id = I.splatAt(item + ID * pitch);
    let at = <usize>tasks.starts[0];
    let left = LANES == QUAD ? LANES : min(tasks.lengths[0], QUAD);
    do {
      const isInRange = LANES == QUAD ? I.less(laneNumbers, I.splatAt(tasks.lengths.at(0))) : M.first(1);
      const lanes = pairingLanes<D, S>(at, pitch, item, pitch, distance, squared, mask, isInRange);
      out = appendPairs(out, toSeconds, id, at + ID * pitch, lanes);
      at += LANES * 4;
    } while (LANES < QUAD && (left -= LANES) > 0);
    tasks = changetype<PairTasks>(tasks.items.at(1));
  } while (tasks.items.at(0) < end);
  pairBuffer.count = (<i32>(out - pairBuffer.firsts.at(0))) >> 2;
}

@inline function compileStep<D, S>(): PairStep {
  return (tasks: PairTasks, count: i32, pitch: i32): void => stepTasks<D, S>(tasks, count, pitch);
}

@unmanaged
class StepLoop {
  @inline compile<D, S>(): PairStep {
    return compileStep<D, S>();
  }
}

export function pairStep(format: Format): PairStep {
  return specialise<StepLoop, PairStep>(format);
}

/** Appends to the first `count` tasks those of a vector whose ranges are not empty, and returns the new count. */
@inline export function appendTasks(
  tasks: PairTasks,
  count: i32,
  items: Ints,
  starts: Ints,
  lengths: Ints,
  isWanted: Mask,
): i32 {
  const kept = M.bits(M.and(isWanted, I.less(I.splat(0), lengths)));
  const packing = I.packing(kept);
  I.pack(tasks.items.at(count), items, packing);
  I.pack(tasks.starts.at(count), starts, packing);
  I.pack(tasks.lengths.at(count), lengths, packing);
  return count + M.count(kept);
}

/** Takes steps until every task is done, flushing the pair buffer as it fills. */
export function runPairTasks(tasks: PairTasks, count: i32, pitch: i32, step: PairStep): void {
  while (count > 0 && isPartGoing()) {
    step(tasks, count, pitch);
    query.tested += QUAD * count;
    pairBuffer.flushIfFull();
    let left = 0;
    let i = 0;
    do {
      const starts = I.add(I.load(tasks.starts.at(i)), I.splat(4 * QUAD));
      const lengths = I.sub(I.load(tasks.lengths.at(i)), I.splat(QUAD));
      left = appendTasks(tasks, left, I.load(tasks.items.at(i)), starts, lengths, M.first(count - i));
    } while ((i += LANES) < count);
    count = left;
  }
}

@inline function compileLoop<D, S>(): RangeTest {
  return (columns: Columns, ranges: Words, rangesEnd: Words): void => pairWithProbe<D, S>(columns, ranges, rangesEnd);
}

@unmanaged
class PairLoop {
  @inline compile<D, S>(): RangeTest {
    return compileLoop<D, S>();
  }
}

/** A test for walks that fills the pair buffer, and not the candidates. */
export function pairLoop(format: Format): RangeTest {
  return specialise<PairLoop, RangeTest>(format);
}
