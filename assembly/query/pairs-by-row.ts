// Pairs by one query for each first item, in id order. That suits `between`, where the first items are
// often few; a scan, which has no groups; and more pairs than can be sorted at once.

import { I, LANES } from 'lanes';
import { intArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { Arg } from '../protocol';
import { found } from '../select/list';
import { auditGrid, chargeGrid, gather } from '../world/walk';
import { World } from '../world/world';
import { Near, probeFromSlot } from './near';
import { Collector, query } from './query';
import { rangeTest } from './range';
import { sortById } from './single';

/** Where either item could come first, the lower id does. */
function isNoSecond(id: i32): bool {
  const layers = query.layers[id];
  const first = query.exclude;
  if (!(layers & intArgs[Arg.Mask])) return true;
  return id < first && (layers & intArgs[Arg.RowMask]) != 0 && (query.layers[first] & intArgs[Arg.CandidateMask]) != 0;
}

export function pairByRow(world: World): void {
  const items = world.items;
  const slots = world.slots;
  query.test = rangeTest<Near>(slots);
  query.layers = items.layers;
  for (let id = 0; id < items.span && outbox.wanted; id++) {
    const layers = items.layers[id];
    if (!(layers & intArgs[Arg.RowMask] && layers & intArgs[Arg.Mask] && items.has(id))) continue;
    auditGrid(world);
    if (!slots.take(items, id)) continue;
    probeFromSlot(slots, slots.hand);
    found.useArrays(world.scratch);
    query.begin(intArgs[Arg.CandidateMask], id);
    query.veto = isNoSecond;
    query.collect(Collector.List, intArgs[Arg.Distance]);
    gather<Near>(world);
    world.noteTested(query.tested);
    chargeGrid(world, 32 * found.count + 512);

    if (intArgs[Arg.Sorted]) sortById(world, found.count);
    for (let i = 0; i < found.count; i += LANES) I.store(found.keys.at(i), I.splat(id));
    outbox.postPairs(found.keys, found.ids, found.count);
  }
}
