// The normals of an answer whose items are settled: of a cast's hits, of the nearest, and of pairs, with their depths.

import { F, LANES } from 'lanes';
import { Doubles } from '../base/doubles';
import { Reals, reals, words } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { StreamBuffer } from '../context/outbox';
import { Axes, Query } from '../protocol';
import { findContact, findNormalToward } from '../shapes/contact';
import { findTouchNormal } from '../shapes/touch-normal';
import { loadBody } from '../store/bodies';
import { Batch, bodiesIn } from './batch';

/** Pairs in a part. */
const CONTACTS_PART = 128;

/** Posts a vector on the indexed axes as one on the caller's. */
@inline export function postVector(stream: StreamBuffer, axes: Axes, x: f32, y: f32, z: f32): void {
  const to = changetype<Reals>(stream.reserve(3));
  to[0] = x;
  to[1] = axes == Axes.XZ ? 0 : y;
  to[2] = axes == Axes.XZ ? y : z;
  stream.advance(axes == Axes.XY ? 2 : 3);
}

// In these two, adding 0 turns -0 into 0.

export function postNormal(ctx: Context, axes: Axes, normal: Doubles): void {
  postVector(ctx.outbox.normals, axes, <f32>normal[0] + 0, <f32>normal[1] + 0, <f32>normal[2] + 0);
}

/** One lane of the normals in the slabs. */
function postLaneNormal(ctx: Context, axes: Axes, lane: i32): void {
  const own = reals(ctx.slabs.normal.at(0)).from(lane);
  postVector(ctx.outbox.normals, axes, own[0] + 0, own[4] + 0, own[8] + 0);
}

/** For the first `count` candidates: toward the argument point if they are the nearest, or else where `ctx.ray.cast` hits them. */
export function postNormals(ctx: Context, axes: Axes, query: Query, count: i32): void {
  const isNearest = query == Query.Nearest;
  if (isNearest) ctx.probeBody.setToPoint(ctx.args.point, ctx.items.dims);
  for (let i = 0; i < count; i += LANES) {
    loadBody(ctx.items, ctx.candidates.ids.from(i), count - i, ctx.itemBody);
    if (isNearest) findNormalToward(ctx.itemBody, ctx.probeBody, ctx.slabs);
    for (let lane = 0; lane < min(count - i, LANES); lane++) {
      if (isNearest) postLaneNormal(ctx, axes, lane);
      else postNormal(ctx, axes, findTouchNormal(ctx.ray.cast, ctx.itemBody.item(lane), ctx.touch));
    }
  }
}

function contactsPart(ctx: Context, batch: Batch, part: i32): void {
  const depths = ctx.slabs.spare;
  const first = part * CONTACTS_PART;
  for (let i = first, end = min(first + CONTACTS_PART, batch.rows); i < end; i += LANES) {
    loadBody(ctx.items, batch.page.from(i), end - i, ctx.itemBody);
    depths[0] = F.add(findContact(ctx.itemBody, bodiesIn(batch.page).item(i), ctx.slabs), F.splat(0));
    for (let lane = 0; lane < min(end - i, LANES); lane++) {
      ctx.outbox.distances.postOne(words(depths.at(0))[lane]);
      postLaneNormal(ctx, batch.index.arrays.axes, lane);
    }
  }
}

/** For the batch's rows: from the item whose id is in the page to the body that is. */
export function postContacts(ctx: Context, batch: Batch): void {
  runJob<Batch>(ctx, contactsPart, batch, countParts(batch.rows, CONTACTS_PART));
}
