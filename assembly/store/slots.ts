// A structure's own copy of the items, in its own order, so that a leaf or a row of cells is one range of slots.

import { Allocator } from '../base/allocator';
import { Words, words } from '../base/pointer';
import { NONE } from '../protocol';
import { Format } from '../shapes/format';
import { Columns, ID } from './columns';
import { pitchFor } from './fields';
import { Items } from './items';

@unmanaged
export class Slots extends Columns {
  /** The slots that the structure may use. Two more follow: `incoming` and `tombstone`. */
  capacity: i32;
  idCount: i32;

  /** Whether the two tables below are filled. A structure that is only ever rebuilt does without them. */
  hasLookup: bool;
  /** By id. */
  slotOf: Words;
  /** By id: the link to its leaf, or its bucket. */
  containerOf: Words;

  layOut(allocator: Allocator, format: Format, idCount: i32): void {
    this.copyFormat(format);
    this.idCount = idCount;
    // Two slots an item, so that growing leaves can move to fresh slots for a long time between compactions.
    this.capacity = 2 * idCount + 64;
    const pitch = pitchFor(this.tombstone);
    this.place(allocator.bytes(<f64>pitch * <f64>(this.fields - ID)), pitch);
    this.slotOf = allocator.words(idCount);
    this.containerOf = allocator.words(idCount);
  }

  /** Holds the item that is being inserted or updated. A vector stored at the last slot stops short of it. */
  @inline get incoming(): i32 {
    return this.capacity + 4;
  }

  /** Always a tombstone, for builds to copy wherever they leave a gap. */
  @inline get tombstone(): i32 {
    return this.incoming + 1;
  }

  loadIncoming(items: Items, id: i32): void {
    const slot = this.incoming;
    this.ids[slot] = id;
    this.layers[slot] = items.sharedLayers ? items.sharedLayers : items.layers[id];
    for (let field = 0; field < this.fields; field++) this.column(field)[slot] = items.column(field)[id];
  }

  /** Makes a slot a tombstone. */
  @inline vacate(slot: i32): void {
    this.ids[slot] = NONE;
    this.layers[slot] = 0;
  }

  @inline copy(to: i32, from: i32): void {
    const pitch = this.pitch;
    const end = this.column(this.fields).at(0);
    for (let column = this.ids.at(0); column < end; column += pitch) words(column)[to] = words(column)[from];
  }

  /** Copies an item and records its new slot. */
  move(to: i32, from: i32): void {
    this.copy(to, from);
    this.slotOf[this.ids[to]] = to;
  }

  /** Whether a slot still matches the snapshot. */
  isCurrent(items: Items, slot: i32): bool {
    const id = this.ids[slot];
    let difference = this.layers[slot] ^ items.layers[id];
    for (let field = 0; field < this.fields; field++) difference |= this.column(field)[slot] ^ items.column(field)[id];
    return !difference;
  }
}
