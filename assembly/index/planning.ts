// Working out ahead what a few of a batch's queries will cover, so that a grid can plan their cells together.

import { LANES } from 'lanes';
import { Reals } from '../base/pointer';
import { COVER_BYTES, CellPlan, Cover, PLANS_BYTES, planCells } from '../structures/grid/plan';
import { PLANNING_MEMORY, query } from '../workspace/workspace';
import { Index } from './index';

// The plans come first, and then each query's cover.
const plans = changetype<CellPlan>(PLANNING_MEMORY);

@inline function coverOf(place: i32): Cover {
  return changetype<Cover>(PLANNING_MEMORY + PLANS_BYTES + place * COVER_BYTES);
}

/** The query in this place reaches the distance in `key` from a point. */
@inline export function setCover(place: i32, point: Reals, key: i32): void {
  const cover = coverOf(place);
  for (let axis = 0; axis < 3; axis++) cover.point[axis] = point[axis];
  store<i32>(cover.distanceAt, key);
}

@inline export function canPlan(index: Index): bool {
  return LANES > 1 && index.hasCells && !index.grid.isHierarchical;
}

/** Plans the queries in the first `count` places. */
export function planQueries(index: Index, count: i32): void {
  for (let level = index.firstLevel; level; level = level.next) planCells(index.grid, level, coverOf(0), count, plans);
}

/** Gives the query that has just begun its plan. */
@inline export function usePlan(place: i32): void {
  query.cellPlan = changetype<usize>(plans.from(place));
}
