// Copies of items, stored a column for each number, so that a run of them is a few vector loads.

import { F, Floats, I, LANES, M } from 'lanes';
import { Allocator, MARGIN } from '../base/allocator';
import { Box } from '../base/box';
import { Reals, Words, copyWords, gatherWords, isUniform, reals, words } from '../base/pointer';
import { Format, halfExtentOf } from '../shapes/shapes';

// The columns, in the order they lie. An item's fields follow, from 0.
export const ID = -2;
export const LAYERS = -1;

/**
 * A *slot* is one place across all the columns, which lie `pitch` bytes apart:
 *
 *     slot      0 1 2 3 4
 *     id      │ 7 3 9 · 4 …
 *     layers  │ 1 1 2 0 1 …
 *     x       │ …              ◄ base
 *     y, …    │ …
 *
 * Slot 3 is a *tombstone*: it has no id and no layers, so no query sees it.
 */
@unmanaged
export class Columns extends Format {
  base: usize;
  pitch: i32;
  // The two columns that are used most, as `place` has found them.
  ids: Words;
  layers: Words;
  /** Layers that every slot in a range is sure to have. */
  private commonLayers: i32;
  /** If not 0, every slot in a range is sure to have one of these. */
  private usedLayers: i32;

  /** `memory` has `pitch` bytes for each column. */
  @inline place(memory: usize, pitch: i32): void {
    this.pitch = pitch;
    this.base = memory - ID * pitch;
    this.ids = this.column(ID);
    this.layers = this.column(LAYERS);
  }

  allocate(allocator: Allocator, slots: i32): void {
    // An odd number of cache lines, or the columns would compete for the same cache sets.
    const pitch = ((((slots + MARGIN) >> 4) + 1) | 1) << 6;
    this.place(allocator.bytes(<f64>pitch * <f64>(this.fields - ID)), pitch);
  }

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

  /** Whether a query with this mask can see every slot in a range, so that it need not read their layers. */
  @inline showsAll(mask: i32): bool {
    // With one lane only the items that pass have their layers read, which is too little to be worth the code.
    if (LANES == 1) return false;
    return ((this.commonLayers & mask) | (i32(this.usedLayers != 0) & i32((this.usedLayers & ~mask) == 0))) != 0;
  }

  /** Notes the layers of the first slots, which must be all that any range will have until `forgetLayers`. */
  noteLayers(count: i32): void {
    const layers = this.layers;
    const first = I.splatAt(layers.at(0));
    let lacking = I.splat(0);
    let used = lacking;
    let empty = lacking;
    I.store(layers.at(count), first);
    for (let i = 0; i < count; i += LANES) {
      const each = I.load(layers.at(i));
      lacking = I.or(lacking, I.xor(each, I.splat(-1)));
      used = I.or(used, each);
      empty = I.tally(empty, I.equal(each, I.splat(0)));
    }
    this.commonLayers = ~I.union(lacking);
    this.usedLayers = I.union(empty) ? 0 : I.union(used);
  }

  @inline forgetLayers(): void {
    this.commonLayers = this.usedLayers = 0;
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

  /** Fills the slots from `start` with those of `source` that are named in `slots`. May write a vector further. */
  gather(start: i32, source: Columns, slots: Words, count: i32): void {
    for (let c = ID; c < this.fields; c++) gatherWords(this.column(c).from(start), source.column(c), slots, count);
  }

  /** Fills the first slots with the items whose ids they already hold. */
  loadByIds(items: Columns, count: i32): void {
    for (let c = LAYERS; c < this.fields; c++) gatherWords(this.column(c), items.column(c), this.ids, count);
  }

  /** The same for slots that hold these very items in another order. Layers, and often sizes, are all alike and can stay. */
  reloadByIds(items: Columns, count: i32): void {
    for (let c = LAYERS; c < this.fields; c++)
      if (!isUniform(this.column(c), count)) gatherWords(this.column(c), items.column(c), this.ids, count);
  }

  copyFirst(source: Columns, count: i32): void {
    for (let c = ID; c < this.fields; c++) copyWords(this.column(c), source.column(c), count);
  }
}
