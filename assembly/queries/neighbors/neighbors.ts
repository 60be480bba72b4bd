// `neighbors`, and the all-k-NN driver.
//
// Items ask a group at a time. One walk finds the group's halo, which is sorted into a small grid of its own. Each four
// askers pick their nearest from a window of that grid, one asker in each lane (see predicates/nearest-loop.ts). An item whose
// row might go on beyond its window makes a search of its own. So does every item on a scan, for a k too large to pick, or
// of a shape that needs the narrow phase.

import { JOIN_PART, MAX_GROUP, NEIGHBORS_PART } from '../../base/limits';
import { Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { Workload } from '../../index/auto';
import { forEachGroup, listMembers } from '../../index/groups';
import { prepareForBatch } from '../../index/policy';
import { MAX_PICKED } from '../../predicates/nearest-loop';
import { Step } from '../../protocol';
import { Batch, listInMasks, spareScratch } from '../batch';
import { askNothing, postRow, tryBatch } from '../probes';
import { openAnswerer, searchAlone } from './answer';
import { FEW_CANDIDATES, fewPart } from './few';
import { answerGroup } from './group';
import { reachOf } from './reach';
import { RowTable, openRowTable } from './table';
import { windowOf } from './window';

/** The slots of the group so far. */
@unmanaged
class Members {
  table: RowTable;
  slots: Words;
  count: i32;
}

/** Lists the slots in a range whose items ask and have rows in the table, and returns how many. */
function listAskers(table: RowTable, start: i32, end: i32, list: Words): i32 {
  const batch = table.batch;
  const ids = batch.index.slots.ids;
  const count = listMembers(batch.index.slots, start, end, batch.askerMask, list);
  if (table.capacity >= batch.index.items.idEnd) return count;
  let kept = 0;
  for (let i = 0; i < count; i++) kept += i32(<u32>(ids[(list[kept] = list[i])] - table.firstId) < <u32>table.capacity);
  return kept;
}

function addToGroup(ctx: Context, subject: usize, start: i32, end: i32, isLast: bool): void {
  const members = changetype<Members>(subject);
  do {
    const taken = min(end, start + MAX_GROUP - members.count);
    members.count += listAskers(members.table, start, taken, members.slots.from(members.count));
    start = taken;
    if (members.count < MAX_GROUP && !(isLast && start == end)) continue;
    answerGroup(ctx, members.table.batch, members.slots, members.count);
    members.count = 0;
  } while (start < end);
}

function groupsPart(ctx: Context, table: RowTable, part: i32): void {
  const members = ctx.scratch.create<Members>();
  members.table = table;
  members.slots = ctx.scratch.allocate(MAX_GROUP);
  openAnswerer(ctx, table);
  reachOf(ctx).forget();
  windowOf(ctx).open(ctx, table.batch);
  const from = part * NEIGHBORS_PART;
  forEachGroup(ctx, table.batch.index, from, from + NEIGHBORS_PART, addToGroup, changetype<usize>(members));
  ctx.scratch.free(members);
}

function postPart(ctx: Context, table: RowTable, part: i32): void {
  const first = table.firstId + part * JOIN_PART;
  table.post(ctx, first, min(first + JOIN_PART, table.endId));
}

/** The table has rows for all the ids if k is up to 8. Otherwise the groups are gone through once for each range of them. */
function answerByGroups(ctx: Context, batch: Batch): void {
  const index = batch.index;
  const idEnd = index.items.idEnd;
  const table = openRowTable(ctx, batch, idEnd, spareScratch(ctx, index));
  for (; table.firstId < idEnd; table.firstId = table.endId) {
    table.endId = min(table.firstId + table.capacity, idEnd);
    runJob<RowTable>(ctx, groupsPart, table, countParts(index.grid.end + index.tree.size, NEIGHBORS_PART), 2);
    runJob<RowTable>(ctx, postPart, table, countParts(table.endId - table.firstId, JOIN_PART));
  }
}

function askNearest(ctx: Context, batch: Batch, id: i32): i32 {
  if (!batch.isAsker(id)) return askNothing(ctx);
  searchAlone(ctx, batch, ctx.items, id, id, 0);
  return id;
}

export function prepareNeighbors(ctx: Context, batch: Batch): Step {
  const index = batch.index;
  batch.setRows(ctx.args);
  const askers = batch.countAskers();
  if (batch.isSurelyTooLarge(askers)) return Step.TooLarge;
  batch.setTargets(batch.candidateMask);
  const few = ctx.scratch.allocate(FEW_CANDIDATES + 33);
  const candidates =
    askers && batch.k ? listInMasks(index, batch.walkMask, batch.secondMask, few, FEW_CANDIDATES + 1) : 0;
  // Picking goes by the columns alone.
  const mayPick = !index.items.hasRecords;
  if (candidates <= (mayPick ? FEW_CANDIDATES : 0)) {
    batch.ids = few;
    batch.k = min(batch.k, (batch.rows = candidates));
    return Step.Done;
  }

  prepareForBatch(ctx, index, askers, Workload.Neighbors);
  batch.isByProbes = !mayPick || index.isScan || batch.k > MAX_PICKED;
  batch.ask = askNearest;
  batch.post = postRow;
  return tryBatch(ctx, batch, askers);
}

/** Unless it is by probes. */
export function runNeighbors(ctx: Context, batch: Batch): void {
  if (batch.ids) runJob<Batch>(ctx, fewPart, batch, countParts(ctx.items.idEnd, NEIGHBORS_PART));
  else answerByGroups(ctx, batch);
}
