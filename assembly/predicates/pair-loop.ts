// The loop that pairs one item with ranges of slots, and fills the pair buffer. It takes its mask and distance from `query`.

import { F, I, LANES, M } from 'lanes';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { Format, specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { RangeTest } from '../workspace/query';
import { pairBuffer, query } from '../workspace/workspace';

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
      const isNear = M.and(tag<S>().isWithin<D>(at, pitch, query.probe.at(0), 4, distance, squared), M.first(left));
      if (LANES > 1 || M.bits(isNear)) {
        const lanes = M.bits(M.unless(isNear, I.equal(I.and(I.load(at + LAYERS * pitch), mask), I.splat(0))));
        const others = I.load(at + ID * pitch);
        I.pack(out, I.lesser(id, others), I.packing(lanes));
        I.pack(out + toSeconds, I.greater(id, others), I.packing(lanes));
        out += (<usize>M.count(lanes)) << 2;
      }
      at += LANES * 4;
    } while ((left -= LANES) > 0);
  } while ((ranges = ranges.from(2)) != rangesEnd);
  pairBuffer.count = (<i32>(out - pairBuffer.firsts.at(0))) >> 2;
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
