// The regions of an index's block that a query may read. A block is sized for the worst case, so most of it is in none.

import { MARGIN } from '../base/allocator';
import { wordsFor } from '../base/bitset';
import { Words } from '../base/pointer';
import { ID } from '../store/columns';
import { Items } from '../store/items';
import { nodeBytes } from '../structures/tree/node';
import { SPILL_PAGE } from '../workspace/workspace';
import { Index } from './index';

/** How many words of it are in use, and then the start and end of each region. */
export const regions = changetype<Words>(SPILL_PAGE);

export function addRegion(start: usize, end: usize): void {
  const at = regions[0];
  regions[at] = <i32>start;
  regions[at + 1] = <i32>end;
  regions[0] = at + 2;
}

function addItemRegions(items: Items, end: i32): void {
  addRegion(items.present.at(0), items.present.at(wordsFor(end)));
  addRegion(items.layers.at(0), items.layers.at(end));
  for (let field = 0; field < items.fields; field++) addRegion(items.field(field).at(0), items.field(field).at(end));
  addRegion(items.records.at(0), items.records.at(items.idEnd * items.recordLength));
}

function addGridRegions(index: Index): void {
  const grid = index.grid;
  let buckets = 0;
  for (let level = index.firstLevel; level; level = level.next) buckets = level.endBucket;
  addRegion(grid.starts.at(0), grid.starts.at(buckets + MARGIN));
  // Its small tables lie between the buckets and the scratch, which starts with the keys.
  addRegion(grid.starts.at(grid.tableSize), index.scratchLayout.keys.at(0));
}

/** In the order that they lie. */
export function addIndexRegions(index: Index, withItems: bool, withStructure: bool): void {
  const items = index.items;
  const slots = index.slots;
  const tree = index.tree;
  // Whole words of ids are read.
  const idEnd = items.idEnd + MARGIN;
  const slotEnd = !withStructure ? 0 : !index.isScan ? tree.nextSlot : index.isPacked ? items.size : 0;

  addRegion(changetype<usize>(index), items.present.at(0));
  if (withItems) addItemRegions(items, idEnd);
  for (let c = ID; slotEnd && c < slots.fields; c++)
    addRegion(slots.column(c).at(0), slots.column(c).at(slotEnd + MARGIN));
  addRegion(index.layerSummary.unions.at(0), index.layerSummary.unions.at(index.layerSummary.lengthFor(idEnd)));
  if (!withStructure || index.isScan) return;

  addRegion(tree.pool, tree.pool + tree.issued * nodeBytes(tree.slabs));
  if (index.isGrid) addGridRegions(index);
}
