// Setting apart the few items that are far larger than the rest. Every query tests those, so its ball need only be
// widened by the size of the others.

import { F, Floats, LANES, M } from 'lanes';
import { wordsFor } from '../../base/bitset';
import { fromBits } from '../../base/numbers';
import { clearWords } from '../../base/pointer';
import { kth } from '../../select/kth';
import { Items } from '../../store/items';
import { scratch } from '../../workspace/workspace';
import { ENTRY_SAMPLE, MANY_ENTRIES, entryCount, sampledId } from './entries';

/** An item is oversized if it is this many times as large as all but a thirty-second of the items. */
const OVERSIZE: f32 = 4;

/** As bits. A size that awaits its update may be anything, so its sign is dropped. */
function largestSizeOf(items: Items, id: i32): i32 {
  let largest = 0;
  for (let field = items.dims; field < items.fields; field++)
    largest = max(largest, load<i32>(items.address(field, id)) & i32.MAX_VALUE);
  return largest;
}

/** The bits of a size that few items exceed. */
function sampleLargeSize(items: Items): i32 {
  const sizes = scratch.allocate(ENTRY_SAMPLE);
  let count = 0;
  for (let i = 0; i < ENTRY_SAMPLE; i++) {
    const id = sampledId(items, i);
    if (id >= 0) sizes[count++] = largestSizeOf(items, id);
  }
  const size = count > 1 ? kth(sizes, count, count - 2 - (count >> 5), sizes, scratch.allocate(ENTRY_SAMPLE)) : -1;
  scratch.free(sizes);
  return size;
}

@inline function sizesAt(items: Items, origin: usize, entry: i32): Floats {
  const step = items.sizeStep;
  if (items.notes.isListed) return F.lookUp(origin, step, items.notes.ids.at(entry));
  return step == 4 ? F.load(origin + <usize>entry * 4) : F.gather(origin + <usize>entry * step, step);
}

function markOversized(items: Items): void {
  const usual = F.splat(items.notes.usualSize);
  for (let first = 0, end = entryCount(items); first < end; first += 32) {
    let bits = 0;
    for (let field = items.dims; field < items.fields; field++) {
      const origin = items.origins[field];
      let bit = 0;
      do bits |= M.bits(F.less(usual, sizesAt(items, origin, first + bit))) << bit;
      while ((bit += LANES) < 32);
    }
    items.notes.oversized[first >> 5] = bits;
  }
  // Higher ids may be inserted later, and stale bits there would change the order of unsorted answers.
  const words = wordsFor(items.idEnd);
  if (!items.notes.isListed) clearWords(items.notes.oversized.from(words), wordsFor(items.capacity) - words);
}

export function noteSizes(items: Items): void {
  const notes = items.notes;
  notes.areSizesNoted = true;
  notes.usualSize = items.largestSize;
  if (!notes.hasNearby) notes.changesLeft = items.size >> 5;
  if (!notes.hasSpace || entryCount(items) < MANY_ENTRIES) return;
  // A sample of no use gives a NaN.
  const usualSize = OVERSIZE * fromBits(sampleLargeSize(items));
  if (!(usualSize < items.largestSize)) return;
  notes.usualSize = usualSize;
  notes.hasOversized = true;
  markOversized(items);
}
