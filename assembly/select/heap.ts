import { pourWords } from '../memory/run';
import { found, precedes } from './list';

/** The best `capacity` candidates so far, worst on top, kept in the spare arrays of `found`. */
@unmanaged
export class Heap {
  count: i32;
  capacity: i32;

  @inline get isFull(): bool {
    return this.count == this.capacity;
  }

  @inline get worstKey(): i32 {
    return found.spareKeys[0];
  }

  @inline get worstId(): i32 {
    return found.spareIds[0];
  }

  /** Takes in all that `found` holds, and leaves it empty. */
  @inline absorb(): void {
    const count = found.count;
    found.count = 0;
    let i = 0;
    for (; i < count && !this.isFull; i++) this.push(found.keys[i], found.ids[i]);
    if (this.capacity == 1) this.keepBest(i, count);
    else {
      for (; i < count; i++) {
        const key = found.keys[i];
        const id = found.ids[i];
        if (precedes(key, id, this.worstKey, this.worstId)) this.replaceWorst(key, id);
      }
    }
  }

  /** Hands the candidates back to `found`, in no order. */
  release(): void {
    pourWords(found.keys, found.spareKeys, this.count);
    pourWords(found.ids, found.spareIds, this.count);
    found.count = this.count;
  }

  /** A heap of one needs no branch. */
  @inline private keepBest(start: i32, end: i32): void {
    let bestKey = this.worstKey;
    let bestId = this.worstId;
    for (let i = start; i < end; i++) {
      const key = found.keys[i];
      const id = found.ids[i];
      const better = precedes(key, id, bestKey, bestId);
      bestKey = select(key, bestKey, better);
      bestId = select(id, bestId, better);
    }
    found.spareKeys[0] = bestKey;
    found.spareIds[0] = bestId;
  }

  @inline private push(key: i32, id: i32): void {
    const keys = found.spareKeys;
    const ids = found.spareIds;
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

  @inline private replaceWorst(key: i32, id: i32): void {
    const keys = found.spareKeys;
    const ids = found.spareIds;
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

export const heap = changetype<Heap>(memory.data(offsetof<Heap>(), 16));
