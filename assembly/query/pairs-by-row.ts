// Pairs by one query for each first item, in id order. That suits `between`, where the first items are
// often few; a scan, which has no groups; and more pairs than can be sorted at once.

import { I, LANES } from 'lanes';
import { intArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { Arg } from '../protocol';
import { found } from '../select/list';
import { auditGrid, chargePart } from '../world/audit';
import { Demand, anticipate } from '../world/auto';
import { gather } from '../world/walk';
import { World } from '../world/world';
import { chooseMask, isMasked } from './masks';
import { Near, probeFromSlot } from './near';
import { Collector, query } from './query';
import { rangeTest } from './range';
import { sortById } from './single';

/** Where either item could come first, the lower id does. */
function isNoSecond(id: i32): bool {
  const layers = query.layers[id];
  const first = query.exclude;
  if (isMasked(id)) return true;
  return id < first && (layers & intArgs[Arg.RowMask]) != 0 && (query.layers[first] & intArgs[Arg.CandidateMask]) != 0;
}

function postRow(world: World, id: i32, mask: i32): void {
  auditGrid(world);
  if (!world.slots.take(world.items, id)) return;
  probeFromSlot(world.slots, world.slots.hand);
  found.useArrays(world.scratch);
  query.begin(mask, id);
  query.veto = isNoSecond;
  query.collect(Collector.List, intArgs[Arg.Distance]);
  gather<Near>(world);
  chargePart(world, 32 * found.count + 512);

  if (intArgs[Arg.Sorted]) sortById(world, found.count);
  for (let i = 0; i < found.count; i += LANES) I.store(found.keys.at(i), I.splat(id));
  outbox.postPairs(found.keys, found.ids, found.count);
}

export function pairByRow(world: World): void {
  const items = world.items;
  // Builds leave the second half of the bench alone.
  const firsts = world.scratch.quarter(2);
  let count = 0;
  for (let word = 0; word < items.span; word += 32) {
    let bits = items.present[word >> 5] & items.inMask(word, intArgs[Arg.RowMask]);
    if (bits) bits &= items.inMask(word, intArgs[Arg.Mask]);
    for (; bits; bits &= bits - 1) firsts[count++] = word + ctz(bits);
  }
  anticipate(world, <f32>count, Demand.Local);
  query.use(rangeTest<Near>(world.slots));
  const mask = chooseMask(items);
  for (let i = 0; i < count && outbox.wanted; i++) postRow(world, firsts[i], mask);
}
