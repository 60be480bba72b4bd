// What a scan steps through. Its *entries* are the ids up to the highest, or, when few of those are present, the places in
// a list of the ones that are.

import { I, LANES, M } from 'lanes';
import { hasBit } from '../../base/bitset';
import { BUFFER_SLOTS, SURVEY_SAMPLE } from '../../base/limits';
import { hashToRange } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { Items } from '../../store/items';
import { lacks } from '../../store/layers';
import { SPARSE } from '../../store/scan-notes';

/** With fewer entries than this, reading them all costs no more than finding out which to skip. */
export const MANY_ENTRIES = 2 * BUFFER_SLOTS;

/** Entries in a sample of sizes or of layers. */
export const ENTRY_SAMPLE = SURVEY_SAMPLE;

/** Lists the ids if they are sparse. */
@inline export function chooseEntries(items: Items): void {
  if (!items.notes.areEntriesChosen) chooseEntriesAgain(items);
}

function chooseEntriesAgain(items: Items): void {
  const notes = items.notes;
  const size = items.size;
  notes.areEntriesChosen = true;
  notes.isListed = notes.hasSpace && items.idEnd >= BUFFER_SLOTS && SPARSE * size <= items.idEnd;
  if (!notes.isListed) return;
  notes.forgetItems();
  items.list(notes.ids);
  // Passes read whole words of entries, so the last id is repeated.
  for (let entry = size; entry & 31; entry++) notes.ids[entry] = notes.ids[size - 1];
  memory.fill(notes.listedEntries.at(0), 0xff, (<usize>(size >> 5)) << 2);
  notes.listedEntries[size >> 5] = (1 << size) - 1;
}

@inline export function entryCount(items: Items): i32 {
  return items.notes.isListed ? items.size : items.idEnd;
}

/** The set of the entries that have an item. */
@inline export function presentEntries(items: Items): Words {
  return items.notes.isListed ? items.notes.listedEntries : items.present;
}

/** The id in the `i`-th of ENTRY_SAMPLE entries from all over, or -1 if that entry has no item. There must be MANY_ENTRIES. */
@inline export function sampledId(items: Items, i: i32): i32 {
  const span = entryCount(items) / ENTRY_SAMPLE;
  const entry = i * span + hashToRange(i, span);
  if (items.notes.isListed) return items.notes.ids[entry];
  return hasBit(items.present, entry) ? entry : -1;
}

/** A bit for each of the 32 entries from `first` whose layers are in a mask. */
@inline export function rowsInMask(items: Items, first: i32, mask: i32): i32 {
  return items.notes.isListed ? listedInMask(items, first, mask) : items.inMask(first, mask);
}

function listedInMask(items: Items, first: i32, mask: i32): i32 {
  let outside = 0;
  for (let bit = 0; bit < 32; bit += LANES) {
    const layers = I.lookUp(items.layers.at(0), items.notes.ids.at(first + bit));
    outside |= M.bits(lacks(layers, I.splat(mask))) << bit;
  }
  return ~outside;
}

/** Estimates how many items in 256 are in a mask. */
export function shareInMask(items: Items, mask: i32): i32 {
  if (mask == -1 || entryCount(items) < MANY_ENTRIES) return 256;
  let sampled = 0;
  let inMask = 0;
  for (let i = 0; i < ENTRY_SAMPLE; i++) {
    const id = sampledId(items, i);
    if (id < 0) continue;
    sampled++;
    inMask += i32((items.layers[id] & mask) != 0);
  }
  return sampled ? (256 * inMask) / sampled : 256;
}
