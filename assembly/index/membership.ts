// Changing which ids an index holds, all at once. Ids are first proposed, and adopted only if their numbers are valid.

import { I, LANES } from 'lanes';
import { setBit, wordsFor } from '../base/bitset';
import { Words, clearWords, copyWords } from '../base/pointer';
import { NONE } from '../protocol';
import { firstInvalidOfAll } from '../store/check';
import { Items } from '../store/items';
import { countMembers } from '../store/sparse-set';
import { payForUpdate } from './auto';
import { buildFromItems } from './build';
import { Index } from './index';

/** Readies a block, whose header is laid out, as an empty index. Only a recycled block needs clearing. */
export function initialise(index: Index, isRecycled: bool): void {
  const items = index.items;
  const start = items.positions.at(0);
  if (isRecycled) {
    memory.fill(start, 0, items.layers.at(0) - start);
    memory.fill(items.present.at(-32), 0, index.slots.ids.at(0) - items.present.at(-32));
  }
  for (let id = 0; id < items.capacity; id += LANES) I.store(items.layers.at(id), I.splat(1));
  I.store(items.layers.at(items.capacity), I.splat(0));
  // No turn is (1, 0) in 2D, and (0, 0, 0, 1) in 3D.
  const width = items.rotationWidth;
  for (let at = 3 * (items.dims - 2); at < items.capacity * width; at += width) items.rotations[at] = 1;
  index.slots.vacate(index.slots.tombstone);
  if (!index.isScan) buildFromItems(index, true);
}

/** Proposes ids 0 to `count - 1`, and no others. */
export function proposeFirstIds(items: Items, count: i32): void {
  const proposed = items.proposed;
  clearWords(proposed, wordsFor(items.proposedEnd));
  memory.fill(proposed.at(0), 0xff, (<usize>(count >> 5)) << 2);
  proposed[count >> 5] = (1 << count) - 1;
  items.proposedEnd = count;
}

/** Adds ids to those proposed. */
export function proposeMoreIds(items: Items, ids: Words, count: i32): void {
  let end = items.proposedEnd;
  for (let i = 0; i < count; i++) {
    setBit(items.proposed, ids[i]);
    end = max(end, ids[i] + 1);
  }
  items.proposedEnd = end;
}

/**
 * Makes the proposed ids the items, and returns the lowest with invalid numbers, or NONE. If there is one, nothing
 * changes, unless `keepsInvalid`: such items are then present, but no query sees them until they are updated.
 */
export function adoptProposedIds(index: Index, keepsInvalid: bool): i32 {
  const items = index.items;
  const idEnd = items.proposedEnd;
  const size = countMembers(items.proposed, wordsFor(idEnd));
  const invalid = firstInvalidOfAll(items, items.proposed, size, idEnd, 0);
  if (invalid != NONE && !keepsInvalid) return invalid;

  clearWords(items.present, wordsFor(items.idEnd));
  copyWords(items.present, items.proposed, wordsFor(idEnd));
  items.idEnd = idEnd;
  items.size = size;
  items.notes.forgetEntries();
  items.notes.forgetItems();

  index.isCounted = false;
  index.layerSummary.forget();
  payForUpdate(index, 1);
  if (!index.isScan) buildFromItems(index, invalid == NONE);
  return invalid;
}
