// How 'auto' chooses. It goes by counters alone, never a clock, so that every backend makes the same choice.
//
// Its *credit* is what a structure has saved, or would have, counted in scans of all the items. Queries add to it, and
// the upkeep that changes need takes away. It builds when the credit would pay for that, and goes back to scanning when
// the credit is gone. Now and then it *reviews* its structure, in case the queries have come to want another.

import { fastMax, fastMin } from '../base/numbers';
import { Structure } from '../protocol';
import { Survey } from '../structures/survey';
import { Index, Wants } from './index';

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
  if (!index.isScan)
    return (index.unreviewedDemand += scans) > <f32>((index.items.size >> 3) + 64) && failsReview(index);
  if (index.credit < BUILD) return false;
  index.credit += BUILD;
  return true;
}

/** What the recent queries want. Each call halves their weight. */
function weighDemand(index: Index): Wants {
  const total = index.localDemand + index.unboundedDemand + index.pairsDemand + index.neighborsDemand;
  let wants = index.unboundedDemand > total / 2 || index.gridCooldown > 0 ? Wants.Tree : 0;
  if (index.neighborsDemand > total / 4) wants |= Wants.CellsForNeighbors;
  else if (index.pairsDemand > total / 2) wants |= Wants.CellsForPairs;

  index.localDemand /= 2;
  index.unboundedDemand /= 2;
  index.pairsDemand /= 2;
  index.neighborsDemand /= 2;
  index.unreviewedDemand = 0;
  index.gridCooldown = max(index.gridCooldown - 1, 0);
  return wants;
}

/** Whether cells that were fitted to pairs still suit their distance. */
function suitsPairDistance(index: Index): bool {
  const grid = index.grid;
  const change = abs(index.pairDistance - grid.pairDistance);
  return !grid.isForPairs || change == 0 || (index.hasCells && change < grid.cellSize / 4) || index.gridCooldown > 0;
}

/** It takes two in a row, so that calls which take turns do not have a structure built for each. */
function failsReview(index: Index): bool {
  const isSuited = weighDemand(index) == index.chosenFor && suitsPairDistance(index);
  index.failedReviews = isSuited ? 0 : index.failedReviews + 1;
  return index.failedReviews >= 2;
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

/** Has the next build make a structure, so that no query has to. */
export function demandStructure(index: Index, isTree: bool): void {
  index.credit = 3 * BUILD;
  index.unboundedDemand += f32(isTree);
  // Anything but a scan will do, since the build picks afresh.
  index.active = Structure.Grid;
}

/** Called before a `build`. A new level gets a structure at once, but items that are replaced every frame must earn one. */
export function noteBuild(index: Index): void {
  const items = index.items;
  if (index.isAuto && items.size > 2 * index.largestBuild) demandStructure(index, items.isScenery);
  index.largestBuild = max(index.largestBuild, items.size);
  payForUpdate(index, 1);
}

/** The structure for the items that have just been surveyed. */
export function pickStructure(index: Index, survey: Survey): Structure {
  // A choice that was made before any query gets no second chance.
  index.failedReviews = i32(index.localDemand + index.pairsDemand + index.neighborsDemand == 0);
  const wants = (index.chosenFor = weighDemand(index));
  const wantsTree = (wants & Wants.Tree) != 0;
  const wantsNeighbors = (wants & Wants.CellsForNeighbors) != 0;
  const grid = index.grid;
  grid.isForPairs = (wants & Wants.CellsForPairs) != 0;
  grid.pairDistance = index.pairDistance;

  // Cells must be as wide as the usual item. A few larger ones get a level of their own.
  const suitsSizes =
    survey.usualSize <= fastMax(survey.spacing / 2, fastMin(8 * survey.medianSize, 2 * survey.spacing));
  const isEven = survey.spacing > 0.7 * survey.evenSpacing;
  // Among clumps a hash is quickest for all but `neighbors`, where no one cell size suits every item.
  const hasPairReach = grid.isForPairs && index.pairDistance + survey.usualSize > 0;
  const suitsSpacing = isEven || hasPairReach || (survey.isOneScale && !wantsNeighbors);
  if (suitsSizes && suitsSpacing && !wantsTree) return isEven ? Structure.Grid : Structure.SpatialHash;
  // An exact test costs so much that tighter boxes repay a slower build.
  if (index.items.vertexCount > 1) return Structure.Bvh;
  return index.items.dims == 2 ? Structure.Quadtree : Structure.Octree;
}
