// Working out ahead what a few of a batch's queries will cover, so that a grid can plan their cells together.

import { LANES } from 'lanes';
import { Box } from '../base/box';
import { copyBytes } from '../base/pointer';
import { RAY_BYTES, Ray } from '../shapes/ray';
import { COVER_BYTES, CellPlan, Cover, PLANS_BYTES, planCells } from '../structures/grid/plan';
import { PLANNING_MEMORY, query } from '../workspace/workspace';
import { Index } from './index';

// The plans come first, and then for each query its cover and any ray.
const plans = changetype<CellPlan>(PLANNING_MEMORY);
const RECORD_BYTES = COVER_BYTES + RAY_BYTES;

@inline function coverOf(place: i32): Cover {
  return changetype<Cover>(PLANNING_MEMORY + PLANS_BYTES + place * RECORD_BYTES);
}

@inline export function plannedBox(place: i32): Box {
  return coverOf(place).box;
}

@inline export function plannedRay(place: i32): Ray {
  return changetype<Ray>(changetype<usize>(coverOf(place)) + COVER_BYTES);
}

/** How far from its box a query reaches, as a key. Set it after the box. */
@inline export function setPlannedReach(place: i32, key: i32): void {
  store<i32>(coverOf(place).distanceAt, key);
}

@inline export function canPlan(index: Index): bool {
  return LANES > 1 && index.hasCells && !index.grid.isHierarchical;
}

/** Plans the queries in the first `count` places. */
export function planQueries(index: Index, count: i32): void {
  for (let level = index.firstLevel; level; level = level.next)
    planCells(index.grid, level, coverOf(0), RECORD_BYTES, count, plans);
}

/** Gives the query that has just begun its plan, and if it has one its ray. */
@inline export function usePlan(place: i32, hasRay: bool): void {
  query.cellPlan = changetype<usize>(plans.from(place));
  if (!hasRay) return;
  copyBytes(changetype<usize>(query.region), changetype<usize>(plannedBox(place)), COVER_BYTES);
  copyBytes(changetype<usize>(query.ray), changetype<usize>(plannedRay(place)), RAY_BYTES);
}
