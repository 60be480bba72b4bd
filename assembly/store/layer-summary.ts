// Finding the few items that are in a rare mask, without reading every item's layers.

import { I, LANES } from 'lanes';
import { Allocator } from '../base/allocator';
import { countBits } from '../base/bitset';
import { Words, clearWords, words } from '../base/pointer';
import { Items } from './items';
import { appendIds } from './sparse-set';

/** Ids that share one word of the summary. */
const SHIFT = 8;
const IDS_PER_WORD = 1 << SHIFT;

/** For each run of ids, the union of their layers. It may have bits to spare, but never lacks one. */
@unmanaged
export class LayerSummary {
  unions: Words;
  /** It is filled only when a query needs it, since most frames have no use for it. */
  isFilled: i32;

  layOut(allocator: Allocator, capacity: i32): void {
    this.unions = allocator.words(this.lengthFor(capacity));
  }

  @inline lengthFor(ids: i32): i32 {
    return (ids >> SHIFT) + 1;
  }

  /** After all the items have been re-read. */
  @inline forget(): void {
    this.isFilled = 0;
  }

  /** After one has. */
  @inline note(items: Items, id: i32): void {
    if (this.isFilled) this.unions[id >> SHIFT] |= items.layers[id];
  }

  fill(items: Items): void {
    if (this.isFilled) return;
    clearWords(this.unions, this.lengthFor(items.capacity));
    for (let first = 0; first < items.idEnd; first += IDS_PER_WORD) {
      let union = I.splat(0);
      for (let id = first, end = min(first + IDS_PER_WORD, items.idEnd); id < end; id += LANES)
        union = I.or(union, I.load(items.layers.at(id)));
      this.unions[first >> SHIFT] = I.union(union);
    }
    this.isFilled = 1;
  }

  /**
   * Lists the present ids from `from`, a multiple of 32, to `to` that are in both masks, and returns how many. It stops
   * soon after `enough`, so `ids` needs space for 32 more. With a null `ids` it only counts.
   */
  list(items: Items, from: i32, to: i32, maskA: i32, maskB: i32, ids: Words, enough: i32): i32 {
    let count = 0;
    for (let first = from; first < to && count < enough; first += 32) {
      const union = this.unions[first >> SHIFT];
      if (!(union & maskA) || !(union & maskB)) {
        first |= IDS_PER_WORD - 32;
        continue;
      }
      const bits = items.inBothMasks(first, maskA, maskB);
      count = ids ? appendIds(ids, count, first, bits) : count + countBits(bits);
    }
    return count;
  }

  /** How many items are in both masks, or some number from `enough` up. */
  @inline count(items: Items, maskA: i32, maskB: i32, enough: i32 = i32.MAX_VALUE): i32 {
    return this.list(items, 0, items.idEnd, maskA, maskB, words(0), enough);
  }
}
