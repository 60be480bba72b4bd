// How 'auto' chooses, from counters alone, so that every backend makes the same choice.
//
// Its *credit* is what a structure has saved, or would have, counted in scans of all the items.
// Queries add to it, and the upkeep that changes need takes away. It builds when the credit would pay
// for that, and goes back to scanning when the credit is gone.

import { survey } from '../grid/survey';
import { Structure } from '../protocol';
import { greater, lesser } from '../shape/numbers';
import { loadItems } from './build';
import { World } from './world';

/** What a build costs. */
const BUILD: f32 = 32;

/** What a ray or a frustum costs without a structure: no sieve helps them. */
export const SWEEP: f32 = 16;

/** Moving one item in a structure costs as much as scanning this many. */
const ITEMS_PER_CHANGE: f32 = 200;

/** Builds for which a grid is not tried again after one has done badly. */
export const GRID_BAN = 64;

/** The kinds of query that sway the choice. */
export const enum Demand {
  /** Around a point or in a box. */
  Local,
  /** Rays and planes, which want a tree. */
  Sweep,
  /** `pairs`, which wants cells of its own distance. */
  Join,
  /** `neighbors` and `nearestEach`, which want cells of the local spacing. */
  Crowd,
}

/** Builds for which a kind of query is remembered. */
const MEMORY = 8;

/** Called before each query with what it would cost by scanning. It may build. */
export function anticipate(world: World, scans: f32, demand: Demand): void {
  if (world.asked != Structure.Auto) return;
  world.credit = lesser(world.credit + scans, 3 * BUILD);
  if (demand != Demand.Local) notice(world, demand);
  if (world.isScan && world.credit >= BUILD) {
    world.credit += BUILD;
    loadItems(world, false);
  }
}

function notice(world: World, demand: Demand): void {
  if (demand == Demand.Sweep) world.sweeps = MEMORY;
  if (demand == Demand.Join) world.joins = MEMORY;
  if (demand == Demand.Crowd) world.crowds = MEMORY;
  // A grid that was built before any ray was seen is paid off, sweep by sweep, like one that wastes work.
  if (demand == Demand.Sweep && world.firstLevel) world.grid.waste += world.items.size >> 5;
}

@inline function spend(world: World, scans: f32): void {
  if (world.asked != Structure.Auto) return;
  world.credit = greater(world.credit - scans, 0);
  if (world.credit == 0) world.active = Structure.BruteForce;
}

/** Called before one item changes. It may go back to scanning. */
@inline export function payForChange(world: World): void {
  spend(world, ITEMS_PER_CHANGE / (<f32>world.items.size + 2 * ITEMS_PER_CHANGE));
}

/** Called before all are re-read, with the share of a build that it takes. It may go back to scanning. */
export function payForUpdate(world: World, share: f32): void {
  spend(world, BUILD * share);
}

/** The structure for the items that have just been surveyed. */
export function pickStructure(world: World): Structure {
  const items = world.items;
  const isEven = survey.spacing > 0.7 * survey.evenSpacing;
  const isAlike = items.largestSize <= greater(2 * survey.usualSize, survey.spacing);
  const isSwept = world.sweeps > 0;
  const isForPairs = world.joins > 0 && world.crowds == 0 && !isSwept;
  world.sweeps = max(world.sweeps - 1, 0);
  world.joins = max(world.joins - 1, 0);
  world.crowds = max(world.crowds - 1, 0);
  world.gridBan = max(world.gridBan - 1, 0);
  world.grid.pairReach = isForPairs ? world.pairDistance + 2 * items.largestSize : 0;
  // Among clumps a hash is quickest for all but a crowd's queries, where no one cell size suits every item.
  const suitsCells = isEven || world.grid.pairReach > 0 || (survey.isOneScale && world.crowds == 0);
  if (suitsCells && isAlike && !isSwept && !world.gridBan) return isEven ? Structure.Grid : Structure.SpatialHash;
  return items.dims == 2 ? Structure.Quadtree : Structure.Octree;
}
