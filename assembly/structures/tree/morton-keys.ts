// Morton keys: a cell is cut into equal steps along each axis, and a point's key interleaves the bits of its step
// numbers, x lowest. In key order, every quadrant or octant of the cell, at every level, is one run.

import { F, Floats, I, Ints, LANES } from 'lanes';
import { Box } from '../../base/box';
import { SLACK, TINY, fastMax } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { D2, D3, is3D, zAxis } from '../../base/tags';
import { Slots } from '../../store/slots';

/** More make a histogram that falls out of the cache. */
export const MAX_KEYS = 1 << 16;

/** Where a step begins. Keys and nodes both take their planes from here, so that rounding cannot set them at odds. */
@inline function planesAt(lo: Floats, width: Floats, step: Ints): Floats {
  return F.add(lo, F.mul(width, F.fromInts(step)));
}

@inline export function planeAt(cell: Box, axis: i32, steps: i32, step: i32): f32 {
  if (step == steps) return cell.hi[axis];
  return F.first(planesAt(F.splat(cell.lo[axis]), F.splat(cell.side(axis) / <f32>steps), I.splat(step)));
}

/** Whether a cell's steps would be much wider than any error in their planes. Keys of more than one level need that. */
export function canResolve(cell: Box, dims: i32, steps: i32): bool {
  for (let axis = 0; axis < dims; axis++) {
    const magnitude = fastMax(abs(cell.lo[axis]), abs(cell.hi[axis]));
    if (cell.side(axis) / <f32>steps < magnitude * SLACK + TINY) return false;
  }
  return true;
}

/** Scaling finds the nearest inner plane, and a comparison with that plane settles the side exactly. */
@inline function stepOf(x: Floats, lo: Floats, width: Floats, scale: Floats, lastStep: Floats): Ints {
  const nearest = F.roughSteps(x, lo, scale, lastStep);
  return I.sub(nearest, I.tally(I.splat(0), F.less(x, planesAt(lo, width, nearest))));
}

@inline function spread(bits: Ints, by: i32, mask: i32): Ints {
  return I.and(I.or(bits, I.shiftLeft(bits, by)), I.splat(mask));
}

/** Of 8 bits each. They are spread together, in the two halves of a word. */
@inline function interleaveTwo(x: Ints, y: Ints): Ints {
  const both = spread(spread(spread(I.or(x, I.shiftLeft(y, 16)), 4, 0x0f0f0f0f), 2, 0x33333333), 1, 0x55555555);
  return I.and(I.or(both, I.shiftRight(both, 15)), I.splat(0xffff));
}

@inline function toEveryThirdBit(bits: Ints): Ints {
  return spread(spread(spread(bits, 8, 0x100f), 4, 0x10c3), 2, 0x1249);
}

/** Of 5 bits each. */
@inline function interleaveThree(x: Ints, y: Ints, z: Ints): Ints {
  return I.or(toEveryThirdBit(x), I.or(I.shiftLeft(toEveryThirdBit(y), 1), I.shiftLeft(toEveryThirdBit(z), 2)));
}

@inline function keyLoop<D>(slots: Slots, start: i32, count: i32, cell: Box, steps: i32, keys: Words): void {
  const xs = slots.field(0).from(start);
  const ys = slots.field(1).from(start);
  const zs = slots.field(zAxis<D>()).from(start);
  const loX = F.splat(cell.lo[0]);
  const loY = F.splat(cell.lo[1]);
  const loZ = F.splat(cell.lo[2]);
  const widthX = F.splat(cell.side(0) / <f32>steps);
  const widthY = F.splat(cell.side(1) / <f32>steps);
  const widthZ = F.splat(cell.side(2) / <f32>steps);
  const scaleX = F.div(F.splat(1), widthX);
  const scaleY = F.div(F.splat(1), widthY);
  const scaleZ = F.div(F.splat(1), widthZ);
  const lastStep = F.splat(<f32>(steps - 1));
  let i = 0;
  do {
    const x = stepOf(F.load(xs.at(i)), loX, widthX, scaleX, lastStep);
    const y = stepOf(F.load(ys.at(i)), loY, widthY, scaleY, lastStep);
    if (is3D<D>()) I.store(keys.at(i), interleaveThree(x, y, stepOf(F.load(zs.at(i)), loZ, widthZ, scaleZ, lastStep)));
    else I.store(keys.at(i), interleaveTwo(x, y));
  } while ((i += LANES) < count);
}

type KeyLoop = (slots: Slots, start: i32, count: i32, cell: Box, steps: i32, keys: Words) => void;

@inline function compileLoop<D>(): KeyLoop {
  return (slots, start, count, cell, steps, keys) => keyLoop<D>(slots, start, count, cell, steps, keys);
}

/** The keys of a range of slots. An item outside the cell gets the nearest step. */
export function findKeys(slots: Slots, start: i32, count: i32, cell: Box, steps: i32, keys: Words): void {
  // A call by pointer keeps the loop out of its caller. A JavaScript engine would compile that whole function in the
  // middle of this, its first long loop, before the rest had ever run, and then keep falling out of the compiled code.
  const loop = slots.dims == 2 ? compileLoop<D2>() : compileLoop<D3>();
  loop(slots, start, count, cell, steps, keys);
}
