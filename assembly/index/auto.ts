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

/** What an endless ray or a frustum costs without a structure, in scans: the prefilter cannot help them. */
const UNBOUNDED_QUERY: f32 = 16;

/** Moving one item in a structure costs as much as scanning this many. */
const ITEMS_PER_CHANGE: f32 = 200;

/** Builds for which a grid is not tried again after one has done badly. */
export const GRID_COOLDOWN = 64;

/** The kinds of query that sway the choice of structure. */
export const enum Workload {
  /** Around a point, in a box or along a ray of limited length, which any structure serves. */
  Local,
  /** Endless rays and planes, which want a tree. */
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
  // Past 2²⁴ a float stops counting by ones, which does no harm.
  if (workload == Workload.Local) index.localDemand += scans;
  else noteWorkload(index, scans, workload);
  if (!index.isScan || index.credit < BUILD) return false;
  index.credit += BUILD;
  return true;
}

function noteWorkload(index: Index, scans: f32, workload: Workload): void {
  if (workload == Workload.Pairs) index.pairsDemand += scans;
  else if (workload == Workload.Neighbors) index.neighborsDemand += scans;
  else {
    index.unboundedDemand += scans;
    // A grid that was built before any such query was seen is charged for each, until a tree is worth building.
    if (index.hasCells && !index.grid.isForPairs) index.grid.waste += index.items.size >> 5;
  }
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

/** For a restored index that had a structure: the next build makes one of the same sort, so that no query has to. */
export function resumeStructure(index: Index, isTree: bool): void {
  index.credit = 3 * BUILD;
  index.unboundedDemand = f32(isTree);
  // Anything but a scan will do, since the build picks afresh.
  index.active = Structure.Grid;
}

/** The structure for the items that have just been surveyed. */
export function pickStructure(index: Index): Structure {
  const grid = index.grid;
  const total = index.localDemand + index.unboundedDemand + index.pairsDemand + index.neighborsDemand;
  const wantsTree = index.unboundedDemand > total / 2 || index.gridCooldown > 0;
  const wantsNeighbors = index.neighborsDemand > total / 4;
  grid.isForPairs = index.pairsDemand > total / 2 && !wantsNeighbors;
  grid.pairDistance = index.pairDistance;
  index.localDemand /= 2;
  index.unboundedDemand /= 2;
  index.pairsDemand /= 2;
  index.neighborsDemand /= 2;
  index.gridCooldown = max(index.gridCooldown - 1, 0);

  // Cells must be as wide as the usual item. A few larger ones get a level of their own.
  const suitsSizes =
    survey.usualSize <= fastMax(survey.spacing / 2, fastMin(8 * survey.medianSize, 2 * survey.spacing));
  const isEven = survey.spacing > 0.7 * survey.evenSpacing;
  // Among clumps a hash is quickest for all but `neighbors`, where no one cell size suits every item.
  const hasPairReach = grid.isForPairs && index.pairDistance + survey.usualSize > 0;
  const suitsSpacing = isEven || hasPairReach || (survey.isOneScale && !wantsNeighbors);
  if (suitsSizes && suitsSpacing && !wantsTree) return isEven ? Structure.Grid : Structure.SpatialHash;
  return index.items.dims == 2 ? Structure.Quadtree : Structure.Octree;
}
