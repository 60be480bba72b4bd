// Working out ahead what a few of a batch's queries will cover, so that a grid can plan their cells together.

import { LANES } from 'lanes';
import { Box } from '../base/box';
import { BUFFER_SLOTS, PLANNED_AT_ONCE } from '../base/limits';
import { Words, copyBytes } from '../base/pointer';
import { PATH_BYTES, Path, PathTile, listNearPaths } from '../predicates/path-loop';
import { RAY_BYTES } from '../shapes/ray';
import { listPathTiles } from '../structures/grid/paths';
import { COVER_BYTES, CellPlan, Cover, PLANS_BYTES, planCells } from '../structures/grid/plan';
import { PLANNING_MEMORY, itemBuffer, query } from '../workspace/workspace';
import { Index } from './index';

// The plans come first, and then for each query its cover and any path, and last the tiles of those.
const plans = changetype<CellPlan>(PLANNING_MEMORY);
const RECORD_BYTES = COVER_BYTES + PATH_BYTES;
const tiles = changetype<PathTile>(PLANNING_MEMORY + PLANS_BYTES + PLANNED_AT_ONCE * RECORD_BYTES);

@inline function coverOf(place: i32): Cover {
  return changetype<Cover>(PLANNING_MEMORY + PLANS_BYTES + place * RECORD_BYTES);
}

@inline export function plannedBox(place: i32): Box {
  return coverOf(place).box;
}

@inline export function plannedPath(place: i32): Path {
  return changetype<Path>(changetype<usize>(coverOf(place)) + COVER_BYTES);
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
  copyBytes(changetype<usize>(query.ray), changetype<usize>(plannedPath(place).ray), RAY_BYTES);
}

/** The list that `listNearSlots` fills. A grid has no other use for the item buffer. */
@inline export function nearSlots(): Words {
  return itemBuffer.ids;
}

/**
 * Lists the slots that lie near the planned paths from `first` on, and returns the place at which it stopped:
 * `end`, or a path that needs a walk, or one for which there may be no room.
 */
export function listNearSlots(index: Index, first: i32, end: i32): i32 {
  let room = BUFFER_SLOTS;
  let out = tiles;
  let place = first;
  do {
    const path = plannedPath(place);
    const next = listPathTiles(index.grid, plans.from(place), path, room, out);
    if (!next) break;
    path.nearEnd = 0;
    room -= path.tested;
    out = next;
  } while (++place < end);
  if (out != tiles) listNearPaths(index.slots, tiles, out, nearSlots());
  return place;
}
