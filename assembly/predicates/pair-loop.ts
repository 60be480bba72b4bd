// The loop that pairs one item with ranges of slots, and fills the pair buffer. It takes its mask and distance from `query`.

import { F, I, Ints, LANES, M } from 'lanes';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { Format, specialise } from '../shapes/shapes';
import { Columns, LAYERS } from '../store/columns';
import { lacks } from '../store/layers';
import { RangeTest } from '../workspace/query';
import { itemBuffer, pairBuffer, query } from '../workspace/workspace';

/** Pairs one item with those of a vector of others whose bits are set, at `out` in the pair buffer. Returns the new end. */
@inline export function appendPairs(out: usize, toSeconds: usize, item: Ints, others: Ints, bits: i32): usize {
  const partners = I.packed(others, I.packing(bits));
  I.store(out, I.lesser(item, partners));
  I.store(out + toSeconds, I.greater(item, partners));
  return out + ((<usize>M.count(bits)) << 2);
}

/** Pairs the probe, whose name is `query.exclude`, with ranges of slots. */
@inline function pairWithProbe<D, S>(columns: Columns, ranges: Words, rangesEnd: Words): void {
  const id = I.splat(query.exclude);
  const pitch = columns.pitch;
  const toNames = (columns == itemBuffer ? columns.ids : pairBuffer.names).at(0) - columns.base;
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
        const lanes = M.bits(M.unless(isNear, lacks(I.load(at + LAYERS * pitch), mask)));
        out = appendPairs(out, toSeconds, id, I.load(at + toNames), lanes);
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
