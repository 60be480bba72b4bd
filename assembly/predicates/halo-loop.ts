// The loop that copies a group's halo to the halo buffer. `candidates.count` is its next slot.

import { I, LANES, M, Packing } from 'lanes';
import { Words } from '../base/pointer';
import { dimsOf, tag } from '../base/tags';
import { Context, HALO_PITCH, RangeTest } from '../context/context';
import { Format } from '../shapes/format';
import { specialise } from '../shapes/shapes';
import { Columns, ID, LAYERS } from '../store/columns';
import { lacks } from '../store/layers';

@inline function packColumn<D, S>(at: usize, pitch: i32, out: usize, column: i32, packing: Packing): void {
  if (column < dimsOf<D>() + tag<S>().sizeCount(dimsOf<D>()))
    I.pack(out + column * HALO_PITCH, I.load(at + column * pitch), packing);
}

@inline function copyRanges<P, D, S>(ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void {
  const pitch = columns.pitch;
  const mask = I.splat(ctx.mask);
  const secondMask = I.splat(ctx.secondMask);
  let out = ctx.haloBase + 4 * ctx.candidates.count;
  do {
    let at = columns.at(ranges[0]);
    let left = ranges[1] - ranges[0];
    let passed = 0;
    ctx.tested += left;
    do {
      const layers = I.load(at + LAYERS * pitch);
      const isHidden = M.or(lacks(layers, mask), lacks(layers, secondMask));
      passed = M.bits(M.unless(tag<P>().item<D, S>(ctx, at, pitch), isHidden));
      const packing = I.packing(passed);
      packColumn<D, S>(at, pitch, out, ID, packing);
      packColumn<D, S>(at, pitch, out, 0, packing);
      packColumn<D, S>(at, pitch, out, 1, packing);
      packColumn<D, S>(at, pitch, out, 2, packing);
      packColumn<D, S>(at, pitch, out, 3, packing);
      packColumn<D, S>(at, pitch, out, 4, packing);
      packColumn<D, S>(at, pitch, out, 5, packing);
      out += (<usize>M.count(passed)) << 2;
      at += LANES * 4;
    } while ((left -= LANES) > 0);
    // Any lanes past the range's end that passed are the last to have been copied, and are dropped.
    out -= (<usize>M.count(passed >> (LANES + left))) << 2;
  } while ((ranges = ranges.from(2)) != rangesEnd);
  ctx.candidates.count = (<i32>(out - ctx.haloBase)) >> 2;
}

@inline function compileLoop<P, D, S>(): RangeTest {
  return (ctx: Context, columns: Columns, ranges: Words, rangesEnd: Words): void =>
    copyRanges<P, D, S>(ctx, columns, ranges, rangesEnd);
}

@unmanaged
class HaloLoop<P> {
  @inline compile<D, S>(): RangeTest {
    return compileLoop<P, D, S>();
  }
}

/** A test for walks, by one of the predicates in halo.ts. */
export function haloLoop<P>(format: Format): RangeTest {
  return specialise<HaloLoop<P>, RangeTest>(format);
}
