// Tests of an item's *bounds*, the axis-aligned box around it, for any shape S. For points and boxes they are exact.

import { F, Floats, Mask } from 'lanes';
import { Box } from '../base/box';
import { dimsOf, tag, zAxis } from '../base/tags';
import { onAllAxes, touchesOnAxis } from '../base/vectors';
import { fieldOf } from './fields';

@inline export function isSolid<S>(): bool {
  return tag<S>().sizeCount(2) > 0;
}

@inline export function lowSide<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  if (!isSolid<S>()) return fieldOf(at, pitch, axis);
  return F.sub(fieldOf(at, pitch, axis), tag<S>().halfExtent(at, pitch, dimsOf<D>(), axis));
}

@inline export function highSide<D, S>(at: usize, pitch: i32, axis: i32): Floats {
  if (!isSolid<S>()) return fieldOf(at, pitch, axis);
  return F.add(fieldOf(at, pitch, axis), tag<S>().halfExtent(at, pitch, dimsOf<D>(), axis));
}

@inline function sidesTouch<D, S>(at: usize, pitch: i32, box: Box, axis: i32): Mask {
  return touchesOnAxis(lowSide<D, S>(at, pitch, axis), highSide<D, S>(at, pitch, axis), box, axis);
}

@inline export function boundsTouchBox<D, S>(at: usize, pitch: i32, box: Box): Mask {
  return onAllAxes<D>(
    sidesTouch<D, S>(at, pitch, box, 0),
    sidesTouch<D, S>(at, pitch, box, 1),
    sidesTouch<D, S>(at, pitch, box, zAxis<D>()),
  );
}

// prettier-ignore
@inline export function boundsReachInside<D, S, Planes>(at: usize, pitch: i32, planes: Planes): Mask {
  return planes.keepBoxes<D>(
    lowSide<D, S>(at, pitch, 0), highSide<D, S>(at, pitch, 0),
    lowSide<D, S>(at, pitch, 1), highSide<D, S>(at, pitch, 1),
    lowSide<D, S>(at, pitch, zAxis<D>()), highSide<D, S>(at, pitch, zAxis<D>()),
  );
}
