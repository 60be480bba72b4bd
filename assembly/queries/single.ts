// The single queries. Each reads its question from the argument block, and leaves its answer in the candidates.

import { LARGEST, fastMax, fastMin } from '../base/numbers';
import { Reals } from '../base/pointer';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Workload } from '../index/auto';
import { Index } from '../index/index';
import { findClosedLines } from '../index/lines';
import { prepareIndex } from '../index/policy';
import { walk } from '../index/walk';
import { openCone } from '../predicates/cone';
import { enclosedLoop, itemLoop, radiusLoop } from '../predicates/item-loop';
import { inPlanes, inRegion, narrowBy } from '../predicates/narrow';
import { Near } from '../predicates/near';
import { InPlanes } from '../predicates/planes';
import { InRegion } from '../predicates/region';
import { stripsInRegion } from '../predicates/strips';
import { Arg, PlaneField, Query } from '../protocol';
import { sortById } from '../select/sort';
import { splatRows } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { normalisePlane } from '../shapes/planes';
import { aimRay, aimSweep, cast } from './cast';
import { enclosing } from './enclosing';
import { listNearBody } from './near-body';
import { aimAtPoint, findNearPoint } from './nearest';
import { findInSight } from './sight';
import { slide } from './slide/slide';

/** Lists what passes a predicate up to `maxKey`. If any of them will do, it stops at the limit. */
@inline function listAll<P>(ctx: Context, index: Index, maxKey: i32, isSorted: bool): void {
  const limit = ctx.args.limit;
  ctx.keepBy(Keeping.List, maxKey, isSorted ? i32.MAX_VALUE : limit);
  if (limit) walk<P>(ctx, index);
  if (!isSorted) ctx.candidates.count = min(ctx.candidates.count, limit);
}

function nearest(ctx: Context, index: Index): void {
  const args = ctx.args;
  if (args.has(Arg.HasBlockers)) return findInSight(ctx, index, args.limit);
  aimAtPoint(ctx, args.has(Arg.HasCone));
  findNearPoint(ctx, index, args.limit, args.isSorted);
}

function withinRadius(ctx: Context, index: Index): void {
  const args = ctx.args;
  if (args.isSorted || args.has(Arg.HasBlockers)) return nearest(ctx, index);
  aimAtPoint(ctx, args.has(Arg.HasCone));
  if (!args.has(Arg.HasDistances) && !args.has(Arg.HasCone)) {
    ctx.useTest(radiusLoop(ctx.items));
    ctx.setDistance(args.distance);
  }
  listAll<Near>(ctx, index, args.maxKey, false);
  if (ctx.items.isSolid) ctx.candidates.zeroNegativeKeys();
}

/** For the predicates with no distance: InRegion and InPlanes. */
@inline function listWithin<P>(ctx: Context, index: Index): void {
  ctx.test = itemLoop<P>(ctx.items);
  ctx.testEnclosed = enclosedLoop();
  listAll<P>(ctx, index, 0, ctx.args.isSorted);
  if (ctx.args.isSorted) sortById(ctx.candidates, ctx.args.limit);
}

function withinBox(ctx: Context, index: Index): void {
  // No item reaches this far, and finite sides keep NaN out of the arithmetic.
  for (let i = 0; i < 6; i++) ctx.region.lo[i] = fastMin(fastMax(ctx.args.box.lo[i], -4 * LARGEST), 4 * LARGEST);
  narrowBy(ctx, inRegion, stripsInRegion);
  listWithin<InRegion>(ctx, index);
}

/** The page has a record for each plane, with its normal on the indexed axes and its constant. */
function withinPlanes(ctx: Context, index: Index): void {
  const planes = ctx.planes;
  planes.first = changetype<Reals>(ctx.page);
  planes.end = planes.first.from(ctx.args.ints[Arg.Planes] * PlaneField.End);
  for (let plane = planes.first; plane != planes.end; plane = plane.from(PlaneField.End))
    normalisePlane(plane, ctx.items.dims);
  for (let axis = 0; axis < 3; axis++) ctx.region.lo[axis] = -(ctx.region.hi[axis] = 4 * LARGEST);
  narrowBy(ctx, inPlanes, null);
  listWithin<InPlanes>(ctx, index);
}

function withinOrientedBox(ctx: Context, index: Index): void {
  const args = ctx.args;
  const box = ctx.probeBody;
  splatRows(box.centre, args.point, 3);
  splatRows(box.half, args.vector, 3);
  splatRows(box.rotation, args.reals.from(Arg.Rotation), 4);
  turn(box, ctx.items.dims);
  listNearBody(ctx, index, 0, args.isSorted ? i32.MAX_VALUE : args.limit);
  if (args.isSorted) sortById(ctx.candidates, args.limit);
  else ctx.candidates.count = min(ctx.candidates.count, args.limit);
}

function raycast(ctx: Context, index: Index): void {
  aimRay(ctx);
  cast(ctx, index, ctx.args.limit, ctx.args.maxKey, ctx.args.isSorted);
}

function sweep(ctx: Context, index: Index): void {
  aimSweep(ctx);
  cast(ctx, index, ctx.args.limit, ctx.args.maxKey, ctx.args.isSorted);
}

type SingleQuery = (ctx: Context, index: Index) => void;

/** Called directly, they would all be inlined into one function, too large for V8 to optimise as JavaScript. */
@inline function singleQuery(query: Query): SingleQuery {
  // prettier-ignore
  switch (query) {
    case Query.Nearest: return nearest;
    case Query.WithinRadius: return withinRadius;
    case Query.Raycast: return raycast;
    case Query.Sweep: return sweep;
    case Query.WithinBox: return withinBox;
    case Query.WithinOrientedBox: return withinOrientedBox;
    case Query.WithinPlanes: return withinPlanes;
    case Query.Enclosing: return enclosing;
    case Query.Slide: return slide;
    default: return unreachable();
  }
}

@inline export function prepareSingle(ctx: Context, index: Index, query: Query): void {
  const isUnbounded = query == Query.WithinPlanes || (query == Query.Raycast && ctx.args.distance == Infinity);
  prepareIndex(ctx, index, 1, isUnbounded ? Workload.Unbounded : Workload.Local);
  if (query == Query.Enclosing) findClosedLines(index);
  if (ctx.args.has(Arg.HasCone)) openCone(ctx.args);
}

@inline export function askSingle(ctx: Context, index: Index, query: Query): void {
  ctx.begin(ctx.args.mask, ctx.args.exclude);
  singleQuery(query)(ctx, index);
}
