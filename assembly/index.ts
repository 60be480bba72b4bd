// The kernel's exports. `world` is the address of an index's block; other arguments are in the argument block.

import { intArgs } from './memory/args';
import { firstFault } from './memory/check';
import { outbox } from './memory/outbox';
import { Area, Stat } from './protocol';
import { planes } from './query/planes';
import { countCells } from './world/census';
import { initialise } from './world/membership';
import { validate } from './world/validate';
import { HEADER_BYTES, World } from './world/world';

export { nearest, nearestInRings, raycast, withinBox, withinPlanes, withinRadius } from './query/single';
export { postNearestEach as nearestEach } from './query/nearest-each';
export { postNeighbors as neighbors } from './query/neighbors';
export { postPairs as pairs } from './query/pairs';
export { postCellAt as cellAt, postCells as cells } from './world/census';
export { drop, put } from './world/change';
export { adoptProposed, proposeFirst } from './world/membership';
export { refresh } from './world/refresh';

/** The size of the block that the options in the argument block need. */
export function measure(): f64 {
  return changetype<World>(memory.data(HEADER_BYTES, 64)).layOut();
}

export function create(world: World, isRecycled: bool): void {
  world.layOut();
  initialise(world, isRecycled);
}

export function address(world: World, area: Area): usize {
  switch (area) {
    case Area.Args:
      return intArgs.at(0);
    case Area.Planes:
      return planes.at(0);
    case Area.OutboxWords:
      return outbox.words.at(0);
    case Area.OutboxDistances:
      return outbox.distances.at(0);
    case Area.OutboxRowHeads:
      return outbox.rowHeads.at(0);
    case Area.Positions:
      return world.items.positions.at(0);
    case Area.Sizes:
      return world.items.sizes.at(0);
    case Area.Layers:
      return world.items.layers.at(0);
    case Area.Present:
      return world.items.present.at(0);
    case Area.Proposed:
      return world.items.proposed.at(0);
    case Area.Ids:
      return world.scratch.ids.at(0);
    case Area.Distances:
      return world.scratch.keys.at(0);
    case Area.Probes:
      return world.scratch.probes.at(0);
    default:
      return (__heap_base + 63) & ~63;
  }
}

export function statistic(world: World, stat: Stat): i32 {
  if (stat == Stat.Nodes && !ASC_NO_ASSERT) validate(world);
  if (stat == Stat.Nodes || stat == Stat.Depth) countCells(world);
  switch (stat) {
    case Stat.Size:
      return world.items.size;
    case Stat.Structure:
      return world.active;
    case Stat.Nodes:
      return world.nodes;
    case Stat.Depth:
      return world.depth;
    case Stat.Tested:
      return world.tested;
    case Stat.Span:
      return world.items.trim();
    default:
      return world.scratch.probeRoom;
  }
}

export function cellSize(world: World): f32 {
  return world.grid.cellSize;
}

/** The lowest proposed id below `span` with a bad size, or NONE. */
export function firstBadSize(world: World, span: i32): i32 {
  return firstFault(world.items, world.items.proposed, span, world.items.dims);
}

/** Writes the present ids, ascending, where a query leaves its ids. */
export function listIds(world: World): void {
  world.items.list(world.scratch.ids);
}
