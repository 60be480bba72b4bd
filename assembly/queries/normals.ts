// The normals of an answer whose items are settled: of a sweep's hits, and of pairs, with their depths.

import { F, LANES } from 'lanes';
import { Reals, Words, reals, words } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { StreamBuffer } from '../context/outbox';
import { Axes } from '../protocol';
import { findContact } from '../shapes/contact';
import { findTouchNormal } from '../shapes/touch-normal';
import { loadBody } from '../store/bodies';
import { Batch, bodiesIn } from './batch';

/** Pairs in a part. */
const CONTACTS_PART = 128;

/** Posts a vector on the indexed axes as one on the caller's. Adding 0 turns -0 into 0. */
@inline function postVector(stream: StreamBuffer, axes: Axes, x: f32, y: f32, z: f32): void {
  const to = changetype<Reals>(stream.reserve(3));
  to[0] = x + 0;
  to[1] = axes == Axes.XZ ? 0 : y + 0;
  to[2] = (axes == Axes.XZ ? y : z) + 0;
  stream.advance(axes == Axes.XY ? 2 : 3);
}

/** For items that `ctx.ray.cast` hits. */
export function postTouchNormals(ctx: Context, axes: Axes, ids: Words, count: i32): void {
  for (let i = 0; i < count; i++) {
    if (i % LANES == 0) loadBody(ctx.items, ids.from(i), count - i, ctx.itemBody);
    const normal = findTouchNormal(ctx.ray.cast, ctx.itemBody.item(i % LANES), ctx.touch);
    postVector(ctx.outbox.normals, axes, <f32>normal[0], <f32>normal[1], <f32>normal[2]);
  }
}

function contactsPart(ctx: Context, batch: Batch, part: i32): void {
  const normal = ctx.slabs.normal;
  const depths = ctx.slabs.spare;
  const first = part * CONTACTS_PART;
  for (let i = first, end = min(first + CONTACTS_PART, batch.rows); i < end; i += LANES) {
    loadBody(ctx.items, batch.page.from(i), end - i, ctx.itemBody);
    depths[0] = F.add(findContact(ctx.itemBody, bodiesIn(batch.page).item(i), ctx.slabs), F.splat(0));
    for (let lane = 0; lane < min(end - i, LANES); lane++) {
      const own = reals(normal.at(0)).from(lane);
      ctx.outbox.distances.postOne(words(depths.at(0))[lane]);
      postVector(ctx.outbox.normals, batch.index.arrays.axes, own[0], own[4], own[8]);
    }
  }
}

/** For the batch's rows: from the item whose id is in the page to the body that is. */
export function postContacts(ctx: Context, batch: Batch): void {
  runJob<Batch>(ctx, contactsPart, batch, countParts(batch.rows, CONTACTS_PART));
}
