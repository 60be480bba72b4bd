// Copies of items in any order, as the loops over items take them.

import { I, LANES } from 'lanes';
import { Words, copyWords, fillWords, gatherWords } from '../base/pointer';
import { Fields } from './fields';

// The columns, in the order they lie. An item's fields follow, from 0.
export const ID = -2;
export const LAYERS = -1;

/**
 * Ids and layers are two more columns, before the fields:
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
export class Columns extends Fields {
  ids: Words;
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

  /** Whether a query with this mask can see every slot in a range, so that it need not read their layers. */
  @inline showsAll(mask: i32): bool {
    // With one lane only the items that pass have their layers read, which is too little to be worth the code.
    if (LANES == 1) return false;
    return ((this.commonLayers & mask) | (i32(this.usedLayers != 0) & i32((this.usedLayers & ~mask) == 0))) != 0;
  }

  /** Notes the layers of the first slots, which must be all that any range will have until `forgetLayers`. They may be known to be `shared`. */
  noteLayers(count: i32, shared: i32): void {
    this.commonLayers = this.usedLayers = shared;
    if (shared) return;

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

  /** Fills the slots from `start` with those of `source` that are named in `slots`. May write a vector further. */
  gather(start: i32, source: Columns, slots: Words, count: i32): void {
    for (let c = ID; c < this.fields; c++) gatherWords(this.column(c).from(start), source.column(c), slots, count);
  }

  /** Fills slots with the items whose ids they already hold. It may write a vector further, as `gatherWords` may. */
  loadByIds(items: Fields, start: i32, count: i32): void {
    const ids = this.ids.from(start);
    if (!count) return;
    if (items.sharedLayers) fillWords(this.layers.from(start), items.sharedLayers, count);
    else gatherWords(this.layers.from(start), items.layers, ids, count);
    for (let field = 0; field < this.fields; field++)
      gatherWords(this.column(field).from(start), items.column(field), ids, count);
  }

  /** Fills slots with the items whose ids are their numbers. */
  loadInOrder(items: Fields, start: i32, count: i32): void {
    const ids = this.ids;
    for (let id = start; id < start + count; id += LANES) I.store(ids.at(id), I.from(id));
    if (items.sharedLayers) fillWords(this.layers.from(start), items.sharedLayers, count);
    else copyWords(this.layers.from(start), items.layers.from(start), count);
    for (let field = 0; field < this.fields; field++)
      copyWords(this.column(field).from(start), items.column(field).from(start), count);
  }
}
