// Items' numbers, stored a column for each field, so that a run of them is a few vector loads.

import { F, Floats, I, LANES, M } from 'lanes';
import { MARGIN } from '../base/allocator';
import { Box } from '../base/box';
import { Reals, Words, reals, words } from '../base/pointer';
import { Format } from '../shapes/format';
import { halfExtentOf } from '../shapes/shapes';
import { lacks } from './layers';

/** The bytes of a column with a margin. It is an odd number of cache lines, or columns would compete for the same cache sets. */
export function pitchFor(slots: i32): i32 {
  return ((((slots + MARGIN) >> 4) + 1) | 1) << 6;
}

/** A *slot* is one place across all the columns, which lie `pitch` bytes apart from `base` on. */
@unmanaged
export class Fields extends Format {
  base: usize;
  pitch: i32;
  layers: Words;
  /** If not 0, no slot in use is empty, and all have just these layers. Only the snapshot keeps track. */
  sharedLayers: i32;

  @inline column(column: i32): Words {
    return words(this.base + column * this.pitch);
  }

  @inline field(field: i32): Reals {
    return reals(this.base + field * this.pitch);
  }

  /** The address of a slot's first field, which is how shapes and predicates take an item. */
  @inline at(slot: i32): usize {
    return this.base + ((<usize>slot) << 2);
  }

  /** A bit for each of the 32 slots from `first` whose item is in a mask. */
  inMask(first: i32, mask: i32): i32 {
    const masks = I.splat(mask);
    const layers = this.layers.from(first);
    let outside = 0;
    let bit = 0;
    do outside |= M.bits(lacks(I.load(layers.at(bit)), masks)) << bit;
    while ((bit += LANES) < 32);
    return ~outside;
  }

  readCentre(slot: i32, centre: Reals): void {
    for (let axis = 0; axis < this.dims; axis++) centre[axis] = this.field(axis)[slot];
  }

  /** Half the widths of the bounds of a vector of items. */
  @inline halfExtents(slot: i32, axis: i32): Floats {
    return halfExtentOf(this, this.at(slot), this.pitch, axis);
  }

  readBounds(slot: i32, box: Box): void {
    for (let axis = 0; axis < this.dims; axis++) {
      const x = this.field(axis)[slot];
      const half = F.first(this.halfExtents(slot, axis));
      box.lo[axis] = x - half;
      box.hi[axis] = x + half;
    }
  }

  /** An item's largest size; 0 for a point. */
  sizeOf(slot: i32): f32 {
    let size = F.splat(0);
    for (let field = this.dims; field < this.fields; field++) size = F.max(size, F.splat(this.field(field)[slot]));
    return F.first(size);
  }

  /** Finds the box around the centres in a range of slots. */
  measure(start: i32, count: i32, box: Box): void {
    for (let axis = 0; axis < this.dims; axis++) {
      const column = this.field(axis).from(start);
      // The last vector first, so that the loop needs no mask.
      let i = (count - 1) & -LANES;
      let lo = F.choose(M.first(count - i), F.load(column.at(i)), F.splatAt(column.at(0)));
      let hi = lo;
      while ((i -= LANES) >= 0) {
        const x = F.load(column.at(i));
        lo = F.min(lo, x);
        hi = F.max(hi, x);
      }
      box.lo[axis] = F.least(lo) + 0; // Adding 0 turns -0 into 0, since backends would disagree on the sign.
      box.hi[axis] = F.greatest(hi) + 0;
    }
  }

  /** Finds the box around the bounds of the items in a range of slots. */
  measureBounds(start: i32, count: i32, box: Box): void {
    if (!this.isSolid) return this.measure(start, count, box);
    for (let axis = 0; axis < this.dims; axis++) {
      let lo = F.splat(Infinity);
      let hi = F.splat(-Infinity);
      for (let slot = start, end = start + count; slot < end; slot += LANES) {
        const x = F.load(this.field(axis).at(slot));
        const half = this.halfExtents(slot, axis);
        lo = F.choose(M.first(end - slot), F.min(lo, F.sub(x, half)), lo);
        hi = F.choose(M.first(end - slot), F.max(hi, F.add(x, half)), hi);
      }
      box.lo[axis] = F.least(lo) + 0;
      box.hi[axis] = F.greatest(hi) + 0;
    }
  }
}
