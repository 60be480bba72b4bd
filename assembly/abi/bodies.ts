// Exports that work on items as bodies: passing them to another index in the page, and finding the normals of an answer.

import { LANES } from 'lanes';
import { Context } from '../context/context';
import { Index } from '../index/index';
import { Limit, Query } from '../protocol';
import { bodiesIn, countInMasks, openBatch } from '../queries/batch';
import { aimRay, aimSweep } from '../queries/cast';
import { postContacts, postNormals } from '../queries/normals';
import { loadBody } from '../store/bodies';
import { enter } from './enter';

/** How many items are in both masks, or some number from `enough` up. */
export function countMasked(index: Index, maskA: i32, maskB: i32, enough: i32): i32 {
  return countInMasks(index, maskA, maskB, enough);
}

/**
 * Fills the page's bodies with the first `count` items of its second column of ids. Like `pageMasked` it writes no more of the
 * context, in which another index may be in the middle of a batch.
 */
export function pageListed(ctx: Context, index: Index, count: i32): void {
  const ids = ctx.page.from(Limit.BodiesInPage);
  for (let i = 0; i < count; i += LANES) loadBody(index.items, ids.from(i), count - i, bodiesIn(ctx.page).item(i));
}

/** Fills the page with the next items in both masks, from `firstId`, a multiple of 32, on. Returns how many. */
export function pageMasked(ctx: Context, index: Index, firstId: i32, maskA: i32, maskB: i32): i32 {
  const items = index.items;
  const ids = ctx.page.from(Limit.BodiesInPage);
  index.layerSummary.fill(items);
  const count = index.layerSummary.list(items, firstId, items.idEnd, maskA, maskB, ids, Limit.BodiesInPage - 31);
  pageListed(ctx, index, count);
  return count;
}

/** Posts the normals of the query in the argument block, for the first `count` of Area.Ids. */
export function findNormals(ctx: Context, index: Index, query: Query, count: i32): void {
  enter(ctx, index);
  ctx.outbox.open();
  if (query == Query.Raycast) aimRay(ctx);
  if (query == Query.Sweep) aimSweep(ctx);
  postNormals(ctx, index.arrays.axes, query, count);
  ctx.outbox.flush();
}

/** Posts the contacts from the first `count` items of the page's first column of ids to its bodies. */
export function findContacts(ctx: Context, index: Index, count: i32): void {
  enter(ctx, index);
  const batch = openBatch(ctx, index);
  batch.rows = count;
  postContacts(ctx, batch);
  ctx.outbox.flush();
}
