// Changes to which ids an index holds, all at once.

import { firstFaultOfAll } from '../memory/check';
import { countBits, wordsFor } from '../memory/items';
import { clearWords, copyWords } from '../memory/run';
import { NONE } from '../protocol';
import { payForUpdate } from './auto';
import { loadItems } from './build';
import { World } from './world';

/** Readies a block, whose header is laid out, as an empty index. Only a recycled block needs clearing. */
export function initialise(world: World, isRecycled: bool): void {
  const items = world.items;
  const start = items.positions.at(0);
  if (isRecycled) memory.fill(start, 0, items.layers.at(0) - start);
  for (let id = 0; id < items.capacity; id++) items.layers[id] = 1;
  world.slots.vacate(world.slots.hole);
  if (!ASC_NO_ASSERT) world.guards.write();
  if (!world.isScan) loadItems(world, true);
}

export function proposeFirst(world: World, count: i32): void {
  const proposed = world.items.proposed;
  memory.fill(proposed.at(0), 0xff, (<usize>wordsFor(count)) << 2);
  proposed[count >> 5] = (1 << count) - 1;
}

/**
 * Makes the proposed ids below `span` the items. Returns the lowest with bad numbers, or NONE.
 * If there is one, nothing changes; unless `anyway`, when such items are kept unseen until updated.
 */
export function adoptProposed(world: World, span: i32, anyway: bool): i32 {
  const items = world.items;
  const fault = firstFaultOfAll(items, items.proposed, span);
  if (fault != NONE && !anyway) return fault;

  clearWords(items.present, wordsFor(items.span));
  copyWords(items.present, items.proposed, wordsFor(span));
  items.span = span;
  items.size = 0;
  for (let word = 0; word < wordsFor(span); word++) items.size += countBits(items.present[word]);

  world.isCounted = false;
  payForUpdate(world, 1);
  if (!world.isScan) loadItems(world, fault == NONE);
  return fault;
}
