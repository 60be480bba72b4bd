// Copies of items, stored a column for each number, so that a run of them is a few vector loads.

import { ALL_LANES, F, Floats, I, LANES, M } from 'lanes';
import { Box } from '../base/box';
import { LARGEST } from '../base/numbers';
import { Reals, Words, copyWords, gatherWords, isUniform, reals, words } from '../base/pointer';
import { Body } from '../shapes/body';
import { Format, halfExtentOf } from '../shapes/shapes';
import { loadBody } from './bodies';
import { Items } from './items';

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
  /** For `fitBounds` to work in. */
  private body: Body;
  /** Layers that every slot in a range is sure to have. */
  private commonLayers: i32;
  /** If not 0, every slot in a range is sure to have one of these. */
  private usedLayers: i32;

  /** `memory` has `pitch` bytes for each column. */
  @inline place(memory: usize, pitch: i32, body: Body): void {
    this.body = body;
    this.pitch = pitch;
    this.base = memory - ID * pitch;
    this.ids = this.column(ID);
    this.layers = this.column(LAYERS);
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

  @inline private get hasUniformLayers(): bool {
    return this.usedLayers != 0 && this.commonLayers == this.usedLayers;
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

  /** Fills the first slots with the caller's ids 0 to `count - 1`. */
  loadFirst(items: Items, count: i32): void {
    const ids = this.ids;
    for (let id = 0; id < count; id += LANES) I.store(ids.at(id), I.from(id));
    copyWords(this.layers, items.layers, count);
    for (let field = 0; field < this.fields; field++) {
      const column = this.field(field);
      const step = items.step(field);
      let at = items.origins[field];
      let id = 0;
      if (LANES > 1 && step == 4) copyWords(this.column(field), words(at), count);
      else if (LANES > 1 && step == 8) {
        // Two fields that lie side by side, as positions and sizes do in 2D unless a stride has been asked for.
        const next = this.field(field + i32(items.isBesideNext(field)));
        do {
          const low = F.load(at);
          const high = F.load(at + LANES * 4);
          F.store(next.at(id), F.odds(low, high));
          F.store(column.at(id), F.evens(low, high));
          at += LANES * 8;
        } while ((id += LANES) < count);
        field += i32(next != column);
      } else for (; id < count; id += LANES, at += step * LANES) F.store(column.at(id), F.gather(at, step));
    }
  }

  /** Fills in the first slots' fields from the caller's arrays, by the ids that they already hold: at least so many `fields`. */
  loadFieldsByIds(items: Items, count: i32, fields: i32): void {
    const ids = this.ids;
    I.store(ids.at(count), I.splat(0));
    for (let field = 0; field < fields; field++) {
      const from = items.origins[field];
      const step = items.step(field);
      const to = this.column(field);
      let i = 0;
      if (LANES > 1 && items.isBesideNext(field) && items.isBesideNext(field + 1)) {
        const pitch = this.pitch;
        do I.lookUpTriples(from, step, ids.at(i), to.at(i), pitch);
        while ((i += LANES) < count);
        field += 2;
      } else if (LANES > 1 && items.isBesideNext(field)) {
        const next = this.column(++field);
        do I.lookUpPairs(from, step, ids.at(i), to.at(i), next.at(i));
        while ((i += LANES) < count);
      } else {
        do I.store(to.at(i), I.lookUpApart(from, step, ids.at(i)));
        while ((i += LANES) < count);
      }
    }
  }

  /** The same with their layers. */
  loadByIds(items: Items, count: i32): void {
    gatherWords(this.layers, items.layers, this.ids, count);
    this.loadFieldsByIds(items, count, this.fields);
  }

  /** The same for slots that hold these very items in another order. Layers, and often sizes, are all alike and can stay. */
  @inline reloadByIds(items: Items, count: i32): void {
    if (!this.hasUniformLayers) gatherWords(this.layers, items.layers, this.ids, count);
    let fields = this.fields;
    while (LANES > 1 && fields > this.dims && isUniform(this.column(fields - 1), count)) fields--;
    this.loadFieldsByIds(items, count, fields);
  }

  /** Fills one slot from the caller's arrays, and says whether the item's numbers are valid. */
  loadOne(items: Items, id: i32, slot: i32): bool {
    this.ids[slot] = id;
    this.layers[slot] = items.layers[id];
    let isValid = 1;
    for (let field = 0; field < this.fields; field++) {
      const value = items.read(field, id);
      this.field(field)[slot] = value;
      isValid &= i32(items.isValid(field, value));
    }
    if (!this.isOriented) return isValid != 0;
    this.fitBounds(items, slot, 1);
    return isValid != 0 && items.hasValidRotation(id);
  }

  /**
   * For oriented boxes that have just been loaded: replaces their half-sizes by those of their bounds. One whose numbers make
   * those invalid is hidden.
   */
  fitBounds(items: Items, start: i32, count: i32): void {
    const body = this.body;
    for (let slot = start, end = start + count; slot < end; slot += LANES) {
      loadBody(items, this.ids.from(slot), end - slot, body);
      for (let axis = 0; axis < this.dims; axis++) {
        const extent = body.extent[axis];
        const isValid = M.and(F.atMost(F.splat(0), extent), F.atMost(extent, F.splat(2 * LARGEST)));
        F.store(this.field(this.dims + axis).at(slot), F.choose(isValid, extent, F.splat(0)));
        I.store(this.layers.at(slot), I.zeroOr(M.unless(M.first(end - slot), isValid), I.load(this.layers.at(slot))));
      }
    }
  }

  /** For first slots that were loaded unchecked: zeroes any invalid number, and its item's layers, which hides it. */
  hideInvalid(count: i32): void {
    const layers = this.layers;
    const most = F.splat(LARGEST);
    for (let field = 0; field < this.fields; field++) {
      const column = this.column(field);
      // A conditional would compile to a `select` of vectors, which Safari 16.4 gets wrong.
      const least = F.splat(-LARGEST * f32(field < this.dims));
      for (let i = 0; i < count; i += LANES) {
        const x = F.load(column.at(i));
        const isValid = M.and(F.atMost(least, x), F.atMost(x, most));
        if (M.bits(isValid) == ALL_LANES) continue;
        const isInvalid = M.unless(M.first(count - i), isValid);
        I.store(column.at(i), I.zeroOr(isInvalid, I.load(column.at(i))));
        I.store(layers.at(i), I.zeroOr(isInvalid, I.load(layers.at(i))));
      }
    }
  }
}
