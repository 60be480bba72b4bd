import { F, I, LANES, M } from 'lanes';
import { STAGE } from '../limits';
import { NONE } from '../protocol';
import { LARGEST } from '../shape/numbers';
import { Box } from './box';
import { Cursor } from './cursor';
import { Items } from './items';
import { Reals, Words, copyWords, gatherWords, isUniform, reals, words } from './run';
import { Scratch } from './scratch';

// Columns, in the order they lie. An item's fields follow, from 0.
export const ID = -2;
export const LAYERS = -1;

/**
 * A structure's own copy of the items, in its own order, so that a leaf or a row of cells is a few
 * vector loads. One column for each of an item's words, `pitch` bytes apart:
 *
 *     id      │ 7 3 9 · 4 …      │ stage │ hand │ hole │
 *     layers  │ 1 1 2 0 1 …      │       │      │      │
 *     x       │ ◄──── room ────► │       │      │      │   ◄ base
 *     y, …    │                  │       │      │      │
 *
 * A hole has no id and no layers, so no query sees it.
 */
@unmanaged
export class Slots {
  base: usize;
  pitch: i32;
  room: i32;
  dims: i32;
  fields: i32;
  shape: i32;
  scratch: Scratch;

  /** Whether the two tables below are filled. A structure that is only ever rebuilt does without. */
  located: bool;
  slotOf: Words;
  /** By id: the link of its leaf, or its bucket. */
  homeOf: Words;

  layOut(cursor: Cursor, items: Items, scratch: Scratch, structured: bool): void {
    this.dims = items.dims;
    this.fields = items.fields;
    this.shape = items.shape;
    this.scratch = scratch;
    // Twice the capacity, so that leaves can move house for a long time between compactions.
    this.room = structured ? 2 * items.capacity + 64 : 0;
    // An odd number of cache lines, or the columns would compete for the same cache sets.
    this.pitch = (((this.hole + 32) >> 4) | 1) << 6;
    this.base = cursor.bytes(<f64>this.pitch * <f64>(this.fields - ID)) - ID * this.pitch;
    this.slotOf = cursor.words(structured ? items.capacity : 0);
    this.homeOf = cursor.words(structured ? items.capacity : 0);
  }

  @inline get stage(): i32 {
    return this.room;
  }

  /** The slot for an item that is on its way in. A vector stored at the stage's last slot stops short of it. */
  @inline get hand(): i32 {
    return this.room + STAGE + 4;
  }

  /** A hole to copy from. */
  @inline get hole(): i32 {
    return this.hand + 1;
  }

  @inline column(column: i32): Words {
    return words(this.base + column * this.pitch);
  }

  @inline field(field: i32): Reals {
    return reals(this.base + field * this.pitch);
  }

  @inline get ids(): Words {
    return this.column(ID);
  }

  @inline get layers(): Words {
    return this.column(LAYERS);
  }

  /** The address of a slot's first field, by which the lane tests know it. */
  @inline at(slot: i32): usize {
    return this.base + ((<usize>slot) << 2);
  }

  @inline vacate(slot: i32): void {
    this.ids[slot] = NONE;
    this.layers[slot] = 0;
  }

  @inline copy(to: i32, from: i32): void {
    const pitch = this.pitch;
    const end = this.column(this.fields).at(0);
    for (let column = this.ids.at(0); column < end; column += pitch) words(column)[to] = words(column)[from];
  }

  /** Copies an item and keeps track of it. */
  move(to: i32, from: i32): void {
    this.copy(to, from);
    this.slotOf[this.ids[to]] = to;
  }

  readCentre(slot: i32, centre: Reals): void {
    for (let axis = 0; axis < this.dims; axis++) centre[axis] = this.field(axis)[slot];
  }

  /** The box around the centres in a range. */
  measure(start: i32, count: i32, box: Box): void {
    for (let axis = 0; axis < this.dims; axis++) {
      const column = this.field(axis).from(start);
      // The tail first, so that the loop needs no mask.
      let i = (count - 1) & -LANES;
      let lo = F.choose(M.first(count - i), F.load(column.at(i)), F.splatAt(column.at(0)));
      let hi = lo;
      while ((i -= LANES) >= 0) {
        const x = F.load(column.at(i));
        lo = F.min(lo, x);
        hi = F.max(hi, x);
      }
      box.lo[axis] = F.least(lo) + 0; // Adding 0 loses the sign of a zero, which lanes would disagree on.
      box.hi[axis] = F.greatest(hi) + 0;
    }
  }

  /** Fills `count` slots from `start` with the slots named in `order`, which may lie among them. */
  rearrange(start: i32, order: Words, count: i32, isShuffle: bool = false): void {
    const siding = this.scratch.siding;
    for (let c = ID; c < this.fields; c++) {
      const column = this.column(c);
      // Layers, and often sizes, are all alike, and then shuffling them changes nothing.
      if (isShuffle && isUniform(column.from(start), count)) continue;
      gatherWords(siding, column, order, count);
      copyWords(column.from(start), siding, count);
    }
  }

  /** Fills the first slots with the items, which are ids 0 to `count - 1`. */
  fetchAll(items: Items, count: i32): void {
    const ids = this.ids;
    for (let id = 0; id < count; id += LANES) I.store(ids.at(id), I.from(id));
    copyWords(this.layers, items.layers, count);
    for (let field = 0; field < this.fields; field++) {
      const column = this.field(field);
      const step = items.step(field);
      let at = items.origins[field];
      let id = 0;
      if (step == 8) {
        for (; id < count; id += LANES, at += LANES * 8)
          F.store(column.at(id), F.evens(F.load(at), F.load(at + LANES * 4)));
      } else for (; id < count; id += LANES, at += step * LANES) F.store(column.at(id), F.gather(at, step));
    }
  }

  /** Fills in the slots of a range from the caller's arrays, by the ids that they hold. */
  fetch(items: Items, start: i32, count: i32): void {
    const ids = this.ids.from(start);
    gatherWords(this.layers.from(start), items.layers, ids, count);
    for (let field = 0; field < this.fields; field++) {
      const column = this.column(field).from(start);
      const step = I.splat((<i32>items.step(field)) >> 2);
      for (let i = 0; i < count; i += LANES) I.store(column.at(i), I.mul(I.load(ids.at(i)), step));
      gatherWords(column, words(items.origins[field]), column, count);
    }
  }

  /** Fetches one item into the hand slot, and says whether its numbers are good. */
  take(items: Items, id: i32): bool {
    const hand = this.hand;
    this.ids[hand] = id;
    this.layers[hand] = items.layers[id];
    let good = 1;
    for (let field = 0; field < this.fields; field++) {
      const value = items.read(field, id);
      this.field(field)[hand] = value;
      good &= i32(items.allows(field, value));
    }
    return good != 0;
  }

  /** Hides the items of a range that were fetched unchecked and hold bad numbers, and zeroes those. */
  disarm(start: i32, count: i32): void {
    const layers = this.layers.from(start);
    const most = F.splat(LARGEST);
    for (let field = 0; field < this.fields; field++) {
      const column = this.column(field).from(start);
      // A conditional would compile to a `select` of vectors, which the build refuses.
      const least = F.splat(-LARGEST * f32(field < this.dims));
      for (let i = 0; i < count; i += LANES) {
        const x = F.load(column.at(i));
        const bad = M.unless(M.first(count - i), M.and(F.atMost(least, x), F.atMost(x, most)));
        if (!M.bits(bad)) continue;
        I.store(column.at(i), I.zeroOr(bad, I.load(column.at(i))));
        I.store(layers.at(i), I.zeroOr(bad, I.load(layers.at(i))));
      }
    }
  }

  /** Whether a slot still matches the caller's arrays. */
  isCurrent(items: Items, slot: i32): bool {
    const id = this.ids[slot];
    let difference = this.layers[slot] ^ items.layers[id];
    for (let field = 0; field < this.fields; field++) {
      difference |= this.column(field)[slot] ^ load<i32>(items.address(field, id));
    }
    return !difference;
  }
}
