// A list of ids, each with a *key* that puts it in order as a signed integer. Equal keys go by id.
//
// The key of a distance is its bits, since floats that are not negative order as their bits do.

import { I, LANES, M } from 'lanes';
import { Words } from '../base/pointer';

/** The key of an item that fails a test. */
export const MISS = i32.MAX_VALUE;

@unmanaged
export class List {
  count: i32;
  keys: Words;
  ids: Words;

  // What sorting needs: as much space again, a table of buckets, and SORT_MEMORY_BYTES more.
  spareKeys: Words;
  spareIds: Words;
  table: Words;
  tableLength: i32;
  sortMemory: Words;

  @inline push(key: i32, id: i32): void {
    this.keys[this.count] = key;
    this.ids[this.count++] = id;
  }

  dropAbove(maxKey: i32): void {
    const keys = this.keys;
    const ids = this.ids;
    const count = this.count;
    const maxKeys = I.splat(maxKey);
    let kept = 0;
    for (let i = 0; i < count; i += LANES) {
      const key = I.load(keys.at(i));
      const bits = M.bits(M.unless(M.first(count - i), I.less(maxKeys, key)));
      const packing = I.packing(bits);
      I.pack(keys.at(kept), key, packing);
      I.pack(ids.at(kept), I.load(ids.at(i)), packing);
      kept += M.count(bits);
    }
    this.count = kept;
  }

  /** Cuts a list that is not empty down to its first entry in order, with no branch on the keys. */
  keepFirst(): void {
    const keys = this.keys;
    const ids = this.ids;
    let bestKey = MISS;
    let bestId = 0;
    let i = this.count;
    do {
      const key = keys[--i];
      const id = ids[i];
      const isBetter = precedes(key, id, bestKey, bestId);
      bestKey = select(key, bestKey, isBetter);
      bestId = select(id, bestId, isBetter);
    } while (i);
    keys[0] = bestKey;
    ids[0] = bestId;
    this.count = 1;
  }

  /** Negative keys order the solids at distance 0. This makes them 0, so that every key is a distance. */
  zeroNegativeKeys(): void {
    const keys = this.keys;
    for (let i = 0, count = this.count; i < count; i += LANES)
      I.store(keys.at(i), I.max(I.load(keys.at(i)), I.splat(0)));
  }
}

@inline export function precedes(keyA: i32, idA: i32, keyB: i32, idB: i32): bool {
  return (i32(keyA < keyB) | (i32(keyA == keyB) & i32(idA < idB))) != 0;
}
