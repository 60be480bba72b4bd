import { I, LANES, M } from 'lanes';
import { Words } from '../memory/run';
import { Scratch } from '../memory/scratch';

/**
 * The key of an item that fails a test. A *key* puts candidates in order as a signed integer: the
 * bits of a distance or, for a solid at distance 0, those of its squared centre distance with the
 * sign bit set. Equal keys go by id.
 */
export const MISS = i32.MAX_VALUE;

/** Keys with their ids, and as much space again to sort them in. */
@unmanaged
export class List {
  count: i32;
  keys: Words;
  ids: Words;
  spareKeys: Words;
  spareIds: Words;

  @inline useArrays(scratch: Scratch): void {
    this.count = 0;
    this.keys = scratch.keys;
    this.ids = scratch.ids;
    this.spareKeys = scratch.spareKeys;
    this.spareIds = scratch.spareIds;
  }

  useBench(scratch: Scratch): void {
    this.count = 0;
    this.keys = scratch.quarter(0);
    this.ids = scratch.quarter(1);
    this.spareKeys = scratch.quarter(2);
    this.spareIds = scratch.quarter(3);
  }

  @inline push(key: i32, id: i32): void {
    this.keys[this.count] = key;
    this.ids[this.count++] = id;
  }

  dropAbove(bound: i32): void {
    const keys = this.keys;
    const ids = this.ids;
    const count = this.count;
    const bounds = I.splat(bound);
    let kept = 0;
    for (let i = 0; i < count; i += LANES) {
      const key = I.load(keys.at(i));
      const bits = M.bits(M.unless(M.first(count - i), I.less(bounds, key)));
      const packing = I.packing(bits);
      I.pack(keys.at(kept), key, packing);
      I.pack(ids.at(kept), I.load(ids.at(i)), packing);
      kept += M.count(bits);
    }
    this.count = kept;
  }

  /** Turns the keys into the distances that they stand for. */
  @inline revealDistances(): void {
    const keys = this.keys;
    for (let i = 0, count = this.count; i < count; i += LANES)
      I.store(keys.at(i), I.max(I.load(keys.at(i)), I.splat(0)));
  }
}

/** What the running query has found. */
export const found = changetype<List>(memory.data(offsetof<List>(), 16));

@inline export function precedes(keyA: i32, idA: i32, keyB: i32, idB: i32): bool {
  return (i32(keyA < keyB) | (i32(keyA == keyB) & i32(idA < idB))) != 0;
}
