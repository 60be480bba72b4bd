// The queries that ask one question. Each reads the argument block, leaves its answer in `found`, and
// returns the count.

import { confineToRings } from '../grid/rings';
import { boxArg, intArgs, realArgs } from '../memory/args';
import { pourWords } from '../memory/run';
import { Arg } from '../protocol';
import { MISS, found } from '../select/list';
import { sort } from '../select/sort';
import { LARGEST, greater, lesser } from '../shape/numbers';
import { audit, charge } from '../world/audit';
import { Demand, SWEEP, anticipate } from '../world/auto';
import { gather } from '../world/walk';
import { World } from '../world/world';
import { Near, prepareProbe, probeFromPoint } from './near';
import { findNearest, listByHeap } from './nearest';
import { Planes, preparePlanes } from './planes';
import { Collector, query } from './query';
import { blindTest, rangeTest } from './range';
import { Ray, prepareRay } from './ray';
import { Enclosed, Region } from './region';

@inline function begin<Q>(world: World, demand: Demand = Demand.Local): void {
  anticipate(world, demand == Demand.Sweep ? SWEEP : 1, demand);
  audit(world);
  found.useArrays(world.scratch);
  query.begin(intArgs[Arg.Mask], intArgs[Arg.Exclude]);
  query.use(rangeTest<Q>(world.slots));
}

function end(world: World): i32 {
  charge(world);
  return found.count;
}

function beginNear(world: World): void {
  begin<Near>(world);
  prepareProbe(world.items.shape);
  probeFromPoint(realArgs.from(Arg.Point), world.items.dims);
}

export function sortById(world: World, wanted: i32): void {
  pourWords(found.keys, found.ids, found.count);
  sort(found, wanted, false, world.scratch);
}

/** Lists what passes a visitor up to `bound`, stopping early if any `limit` of them will do. */
@inline function listUpToLimit<Q>(world: World, bound: i32): void {
  const limit = intArgs[Arg.Limit];
  const sorted = intArgs[Arg.Sorted];
  query.collect(Collector.List, bound, sorted ? MISS : limit);
  if (limit) gather<Q>(world);
  if (!sorted) found.count = min(found.count, limit);
}

@inline function listRegion<Q>(world: World): i32 {
  query.testEnclosed = blindTest<Enclosed>();
  listUpToLimit<Q>(world, 0);
  if (intArgs[Arg.Sorted]) sortById(world, intArgs[Arg.Limit]);
  return end(world);
}

export function nearest(world: World): i32 {
  beginNear(world);
  query.hint = 0;
  findNearest(world, intArgs[Arg.Limit], intArgs[Arg.Distance], intArgs[Arg.Sorted] != 0);
  return end(world);
}

export function nearestInRings(world: World): i32 {
  beginNear(world);
  confineToRings(world.grid, world.items, intArgs[Arg.Rings]);
  query.collect(Collector.List, intArgs[Arg.Distance]);
  gather<Region>(world);
  sort(found, intArgs[Arg.Limit], true, world.scratch);
  found.revealDistances();
  return end(world);
}

export function withinRadius(world: World): i32 {
  if (intArgs[Arg.Sorted]) return nearest(world);
  beginNear(world);
  listUpToLimit<Near>(world, intArgs[Arg.Distance]);
  if (query.solid) found.revealDistances();
  return end(world);
}

export function withinBox(world: World): i32 {
  begin<Region>(world);
  // No item reaches this far, and finite sides keep NaN out of the arithmetic.
  for (let i = 0; i < 6; i++) query.region.lo[i] = lesser(greater(boxArg.lo[i], -4 * LARGEST), 4 * LARGEST);
  return listRegion<Region>(world);
}

export function withinPlanes(world: World): i32 {
  begin<Planes>(world, Demand.Sweep);
  preparePlanes(intArgs[Arg.Planes], world.items.dims);
  return listRegion<Planes>(world);
}

export function raycast(world: World): i32 {
  begin<Ray>(world, Demand.Sweep);
  prepareRay(realArgs.from(Arg.Point), realArgs.from(Arg.Vector), realArgs[Arg.Radius]);
  const limit = intArgs[Arg.Limit];
  if (limit >= world.items.size) {
    query.collect(Collector.List, intArgs[Arg.Distance]);
    gather<Ray>(world);
  } else if (limit) listByHeap<Ray>(world, limit, intArgs[Arg.Distance]);
  sort(found, limit, false, world.scratch);
  return end(world);
}
