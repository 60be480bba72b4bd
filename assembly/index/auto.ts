// How 'auto' chooses. It goes by counters alone, never a clock, so that every backend makes the same choice.
//
// Its *credit* is what a structure has saved, or would have, counted in scans of all the items. Queries add to it, and
// the upkeep that changes need takes away. It builds when the credit would pay for that, and goes back to scanning when
// the credit is gone.

import { fastMax, fastMin } from '../base/numbers';
import { Structure } from '../protocol';
import { survey } from '../structures/survey';
import { Index } from './index';

/** What a build costs, in scans. */
const BUILD: f32 = 32;

/** What a ray or a frustum costs without a structure, in scans: the prefilter cannot help them. */
const UNBOUNDED_QUERY: f32 = 16;

/** Moving one item in a structure costs as much as scanning this many. */
const ITEMS_PER_CHANGE: f32 = 200;

/** Builds for which a kind of query is remembered. */
const REMEMBERED_BUILDS = 8;

/** Builds for which a grid is not tried again after one has done badly. */
export const GRID_BAN = 64;

/** The kinds of query that sway the choice of structure. */
export const enum Workload {
  /** Around a point or in a box, which any structure serves. */
  Local,
  /** Rays and planes, which want a tree. */
  Unbounded,
  /** `pairs`, which wants cells as wide as its distance. */
  Pairs,
  /** `neighbors` and `nearestEach`, which want cells that suit the local spacing. */
  Neighbors,
}

/** Takes note of `count` queries that are about to run, and says whether a structure should be built first. */
@inline export function noteQueries(index: Index, count: i32, workload: Workload): bool {
  const scans = <f32>count * (workload == Workload.Unbounded ? UNBOUNDED_QUERY : 1);
  index.credit = fastMin(index.credit + scans, 3 * BUILD);
  if (workload != Workload.Local) noteWorkload(index, workload);
  if (!index.isScan || index.credit < BUILD) return false;
  index.credit += BUILD;
  return true;
}

function noteWorkload(index: Index, workload: Workload): void {
  if (workload == Workload.Pairs) index.recentPairs = REMEMBERED_BUILDS;
  if (workload == Workload.Neighbors) index.recentNeighbors = REMEMBERED_BUILDS;
  if (workload != Workload.Unbounded) return;
  index.recentUnbounded = REMEMBERED_BUILDS;
  // A grid that was built before any ray was seen is charged for each, until it is worth replacing with a tree.
  if (index.hasCells) index.grid.waste += index.items.size >> 5;
}

@inline function spend(index: Index, scans: f32): void {
  if (!index.isAuto) return;
  index.credit = fastMax(index.credit - scans, 0);
  if (index.credit == 0) index.active = Structure.BruteForce;
}

/** Called before one item changes. It may go back to scanning. */
@inline export function payForChange(index: Index): void {
  spend(index, ITEMS_PER_CHANGE / (<f32>index.items.size + 2 * ITEMS_PER_CHANGE));
}

/** Called before all are re-read, with the share of a build that it takes. It may go back to scanning. */
export function payForUpdate(index: Index, share: f32): void {
  spend(index, BUILD * share);
}

/** The structure for the items that have just been surveyed. */
export function pickStructure(index: Index): Structure {
  const items = index.items;
  const isEven = survey.spacing > 0.7 * survey.evenSpacing;
  const areSizesAlike = items.largestSize <= fastMax(2 * survey.usualSize, survey.spacing);
  const wantsTree = index.recentUnbounded > 0;
  const isForPairs = index.recentPairs > 0 && index.recentNeighbors == 0 && !wantsTree;
  index.recentUnbounded = max(index.recentUnbounded - 1, 0);
  index.recentPairs = max(index.recentPairs - 1, 0);
  index.recentNeighbors = max(index.recentNeighbors - 1, 0);
  index.gridBan = max(index.gridBan - 1, 0);
  index.grid.pairReach = isForPairs ? index.pairDistance + 2 * items.largestSize : 0;
  // Among clumps a hash is quickest for all but `neighbors`, where no one cell size suits every item.
  const suitsCells = isEven || index.grid.pairReach > 0 || (survey.isOneScale && index.recentNeighbors == 0);
  if (suitsCells && areSizesAlike && !wantsTree && !index.gridBan)
    return isEven ? Structure.Grid : Structure.SpatialHash;
  return items.dims == 2 ? Structure.Quadtree : Structure.Octree;
}
