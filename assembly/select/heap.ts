// A bounded max-heap: the best `capacity` entries that have been offered so far.

import { copyVectors } from '../base/pointer';
import { List, precedes } from './list';

/** It keeps its entries in a list's spare arrays, the worst first. */
@unmanaged
export class Heap {
  count: i32;
  capacity: i32;

  @inline get isFull(): bool {
    return this.count == this.capacity;
  }

  /** Takes in all that the list holds, and leaves it empty. */
  @inline absorb(list: List): void {
    if (this.capacity == 1 && list.count) list.keepFirst();
    const count = list.count;
    list.count = 0;
    let i = 0;
    for (; i < count && !this.isFull; i++) this.push(list, list.keys[i], list.ids[i]);
    for (; i < count; i++) {
      const key = list.keys[i];
      const id = list.ids[i];
      if (precedes(key, id, list.spareKeys[0], list.spareIds[0])) this.replaceWorst(list, key, id);
    }
  }

  /** Moves the entries back to the list, in no order. */
  release(list: List): void {
    list.count = this.count;
    // A vector load would wait for the single words that were just stored.
    if (this.count == 1) {
      list.keys[0] = list.spareKeys[0];
      list.ids[0] = list.spareIds[0];
      return;
    }
    copyVectors(list.keys, list.spareKeys, this.count);
    copyVectors(list.ids, list.spareIds, this.count);
  }

  @inline private push(list: List, key: i32, id: i32): void {
    const keys = list.spareKeys;
    const ids = list.spareIds;
    let at = this.count++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (precedes(key, id, keys[parent], ids[parent])) break;
      keys[at] = keys[parent];
      ids[at] = ids[parent];
      at = parent;
    }
    keys[at] = key;
    ids[at] = id;
  }

  @inline private replaceWorst(list: List, key: i32, id: i32): void {
    const keys = list.spareKeys;
    const ids = list.spareIds;
    const count = this.count;
    let at = 0;
    for (let child = 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count) child += i32(precedes(keys[child], ids[child], keys[child + 1], ids[child + 1]));
      if (precedes(keys[child], ids[child], key, id)) break;
      keys[at] = keys[child];
      ids[at] = ids[child];
      at = child;
    }
    keys[at] = key;
    ids[at] = id;
  }
}
