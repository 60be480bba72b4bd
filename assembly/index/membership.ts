// Changing which ids an index holds, all at once. Ids are first proposed, and adopted only if their numbers are valid.

import { setBit, wordsFor } from '../base/bitset';
import { fastMax } from '../base/numbers';
import { Words, clearWords, copyWords } from '../base/pointer';
import { Context } from '../context/context';
import { NONE } from '../protocol';
import { Items } from '../store/items';
import { countMembers, nextWord } from '../store/sparse-set';
import { noteBuild } from './auto';
import { build } from './build';
import { Index } from './index';
import { adoptDraft, fillDraft, hideIds, openDraft } from './snapshot';

/** Readies a block, whose header is laid out, as an empty index. Only a recycled block needs clearing. */
export function initialise(ctx: Context, index: Index, isRecycled: bool): void {
  index.arrays.initialise(isRecycled);
  index.items.initialise(isRecycled);
  index.slots.vacate(index.slots.tombstone);
  if (!index.isScan) build(ctx, index, false);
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

/** Makes the `size` proposed ids the present ones. */
function replaceIds(items: Items, size: i32): void {
  const present = items.present;
  const end = wordsFor(items.idEnd);
  for (let word = nextWord(present, 0, end); word < end; word = nextWord(present, word + 1, end))
    hideIds(items, word << 5, present[word] & ~items.proposed[word]);

  if (size < items.proposedEnd || items.proposedEnd != items.idEnd) items.sharedLayers = 0;
  clearWords(present, end);
  copyWords(present, items.proposed, wordsFor(items.proposedEnd));
  items.idEnd = items.proposedEnd;
  items.size = size;
}

function buildAfresh(ctx: Context, index: Index): void {
  index.noteChange();
  index.layerSummary.forget();
  noteBuild(index);
  if (!index.isScan) build(ctx, index, false);
  index.isChanging = false;
}

/** Makes the proposed ids the items, unless one has invalid numbers. Returns the lowest that has, or NONE. */
export function adoptProposedIds(ctx: Context, index: Index): i32 {
  const items = index.items;
  const size = countMembers(items.proposed, wordsFor(items.proposedEnd));
  const draft = openDraft(ctx, index.arrays, items, items.proposedEnd);
  const invalid = fillDraft(ctx, draft, items.proposed, size);
  if (invalid != NONE) return invalid;

  index.isChanging = !index.isScan;
  replaceIds(items, size);
  adoptDraft(ctx, draft);
  ctx.scratch.free(draft);
  buildAfresh(ctx, index);
  return NONE;
}

/** The same for a new index whose snapshot has been filled from that of a smaller one. */
export function adoptCopiedIds(ctx: Context, index: Index): void {
  const items = index.items;
  replaceIds(items, countMembers(items.proposed, wordsFor(items.proposedEnd)));
  for (let id = 0; id < items.idEnd; id++)
    if (items.has(id)) items.largestSize = fastMax(items.largestSize, items.sizeOf(id));
  buildAfresh(ctx, index);
}
