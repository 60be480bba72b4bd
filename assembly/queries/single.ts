// The single queries. Each reads its question from the argument block, and leaves its answer in the candidates.

import { I, LANES } from 'lanes';
import { Doubles } from '../base/doubles';
import { LARGEST, fastMax, fastMin, fromBits, toBits } from '../base/numbers';
import { Reals } from '../base/pointer';
import { Context } from '../context/context';
import { Keeping } from '../context/query';
import { Workload } from '../index/auto';
import { Index } from '../index/index';
import { findClosedLines } from '../index/lines';
import { prepareIndex } from '../index/policy';
import { walkRings } from '../index/rings';
import { search, walk } from '../index/walk';
import { castLoop, enclosedLoop, itemLoop, radiusLoop } from '../predicates/item-loop';
import { inPlanes, inRegion, narrowBy, nearProbe } from '../predicates/narrow';
import { Near, setProbeToPoint } from '../predicates/near';
import { InPlanes } from '../predicates/planes';
import { OnRay } from '../predicates/ray';
import { InRegion } from '../predicates/region';
import { stripsInRegion, stripsNearBody, stripsOnRay } from '../predicates/strips';
import { Arg, PlaneField, Query } from '../protocol';
import { List } from '../select/list';
import { sort, sortById } from '../select/sort';
import { splatRows } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { normalisePlane } from '../shapes/planes';
import { enclosing } from './enclosing';
import { listNearBody } from './near-body';
import { findNearest, listByHeap } from './nearest';
import { slide } from './slide/slide';

/** Lists what passes a predicate up to `maxKey`. If any of them will do, it stops at the limit. */
@inline function listAll<P>(ctx: Context, index: Index, maxKey: i32, isSorted: bool): void {
  const limit = ctx.args.limit;
  ctx.keepBy(Keeping.List, maxKey, isSorted ? i32.MAX_VALUE : limit);
  if (limit) walk<P>(ctx, index);
  if (!isSorted) ctx.candidates.count = min(ctx.candidates.count, limit);
}

/** Readies a query for the distances of items from the argument point. */
@inline export function aimAtPoint(ctx: Context): void {
  setProbeToPoint(ctx, ctx.args.point, ctx.items.dims);
  narrowBy(ctx, nearProbe, stripsNearBody);
  if (ctx.exactTest) ctx.probeBody.setToPoint(ctx.probe, ctx.items.dims);
  ctx.useTest(itemLoop<Near>(ctx.items));
  ctx.guess = 0;
}

function nearest(ctx: Context, index: Index): void {
  const args = ctx.args;
  aimAtPoint(ctx);
  if (args.has(Arg.Rings)) nearestInRings(ctx, index);
  else findNearest(ctx, index, args.limit, args.maxKey, args.isSorted);
}

function nearestInRings(ctx: Context, index: Index): void {
  ctx.keepBy(Keeping.List, ctx.args.maxKey);
  walkRings(ctx, index, ctx.args.ints[Arg.Rings] - 1);
  sort(ctx.candidates, ctx.args.limit, true);
  ctx.candidates.zeroNegativeKeys();
}

function withinRadius(ctx: Context, index: Index): void {
  const args = ctx.args;
  aimAtPoint(ctx);
  if (args.isSorted) return findNearest(ctx, index, args.limit, args.maxKey, true);
  if (!args.has(Arg.HasDistances)) {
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

/** A ray often starts inside several items, and ties slow a sort down. So for the moment those get their ids as keys. */
function sortHits(candidates: List, limit: i32): void {
  const keys = candidates.keys;
  for (let i = 0; i < candidates.count; i += LANES) {
    const key = I.load(keys.at(i));
    const first = I.or(I.load(candidates.ids.at(i)), I.splat(i32.MIN_VALUE));
    I.store(keys.at(i), I.choose(I.equal(key, I.splat(0)), first, key));
  }
  sort(candidates, limit, true);
  candidates.zeroNegativeKeys();
}

/** The one pipeline of rays and sweeps, once `ctx.ray.cast` is aimed. */
function cast(ctx: Context, index: Index): void {
  const limit = ctx.args.limit;
  const maxKey = min(ctx.args.maxKey, toBits(<f32>(ctx.ray.cast.length * ctx.ray.cast.duration)));
  ctx.ray.follow(fromBits(maxKey), ctx.region);
  ctx.useTest(castLoop(ctx.items));
  ctx.stripTest = stripsOnRay;
  const isSorted = ctx.args.isSorted;
  if (limit == 0 || limit >= ctx.items.size) listAll<OnRay>(ctx, index, maxKey, isSorted);
  else if (isSorted) listByHeap<OnRay>(ctx, index, limit, maxKey);
  else {
    // The nearest leaves are the likeliest to have a hit.
    ctx.keepBy(Keeping.List, maxKey, limit);
    search<OnRay>(ctx, index);
    ctx.candidates.count = min(ctx.candidates.count, limit);
  }
  if (isSorted && ctx.candidates.count > 1) sortHits(ctx.candidates, limit);
}

@inline export function aimRay(ctx: Context): void {
  ctx.ray.cast.aimAlong(ctx.args.point, changetype<Doubles>(ctx.args.reals.at(Arg.Direction)), ctx.args.radius);
}

function raycast(ctx: Context, index: Index): void {
  aimRay(ctx);
  cast(ctx, index);
}

@inline export function aimSweep(ctx: Context): void {
  ctx.ray.cast.aimBetween(ctx.args.point, ctx.args.vector, ctx.args.radius);
}

function sweep(ctx: Context, index: Index): void {
  aimSweep(ctx);
  cast(ctx, index);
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
}

@inline export function askSingle(ctx: Context, index: Index, query: Query): void {
  ctx.begin(ctx.args.mask, ctx.args.exclude);
  singleQuery(query)(ctx, index);
}
