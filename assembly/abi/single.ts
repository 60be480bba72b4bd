// Reading the arguments of the single queries.

import { LARGEST, fastMax, fastMin, toBits } from '../base/numbers';
import { Workload } from '../index/auto';
import { prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { inPlanes, inRegion, narrowNearPoint } from '../predicates/narrow';
import { setProbeToPoint } from '../predicates/near';
import { InPlanes } from '../predicates/planes';
import { InRegion } from '../predicates/region';
import { Arg, PlaneField, QueryKind, Shape } from '../protocol';
import {
  askIdsWithinRadius,
  askNearest,
  askNearestInRings,
  askRaycast,
  askWithin,
  askWithinBody,
  askWithinRadius,
} from '../queries/single';
import { splatRows } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { normalisePlane } from '../shapes/planes';
import { probeBody, query } from '../workspace/workspace';
import { boxArg, intArgs, planeArgs, pointArg, realArgs, vectorArg } from './arguments';

type SingleQuery = (index: Index) => void;

@inline function limit(): i32 {
  return intArgs[Arg.Limit];
}

@inline function maxKey(): i32 {
  return intArgs[Arg.Distance];
}

@inline function isSorted(): bool {
  return intArgs[Arg.Sorted] != 0;
}

@inline export function askFromPoint(index: Index): void {
  setProbeToPoint(pointArg, index.items.dims);
  narrowNearPoint(index.items);
}

function nearest(index: Index): void {
  askFromPoint(index);
  askNearest(index, limit(), maxKey(), isSorted());
}

function nearestInRings(index: Index): void {
  askFromPoint(index);
  askNearestInRings(index, limit(), maxKey(), intArgs[Arg.Rings]);
}

function withinRadius(index: Index): void {
  askFromPoint(index);
  askWithinRadius(index, maxKey(), limit(), isSorted());
}

function idsWithinRadius(index: Index): void {
  askFromPoint(index);
  askIdsWithinRadius(index, maxKey(), limit());
}

function withinBox(index: Index): void {
  // No item reaches this far, and finite sides keep NaN out of the arithmetic.
  for (let i = 0; i < 6; i++) query.region.lo[i] = fastMin(fastMax(boxArg.lo[i], -4 * LARGEST), 4 * LARGEST);
  askWithin<InRegion>(index, inRegion, limit(), isSorted());
}

function withinOrientedBox(index: Index): void {
  probeBody.begin(Shape.OrientedBox, index.items.dims);
  splatRows(probeBody.centre, pointArg, 3);
  splatRows(probeBody.half, vectorArg, 3);
  splatRows(probeBody.rotation, realArgs.from(Arg.Rotation), 4);
  turn(probeBody);
  askWithinBody(index, limit(), isSorted());
}

function withinPlanes(index: Index): void {
  for (let axis = 0; axis < 3; axis++) query.region.lo[axis] = -(query.region.hi[axis] = 4 * LARGEST);
  query.planes.first = planeArgs;
  query.planes.end = planeArgs.from(intArgs[Arg.Planes] * PlaneField.End);
  askWithin<InPlanes>(index, inPlanes, limit(), isSorted());
}

function raycast(index: Index): void {
  query.ray.aim(pointArg, vectorArg, realArgs[Arg.Radius]);
  askRaycast(index, maxKey(), limit());
}

function sweep(index: Index): void {
  query.ray.aimBetween(pointArg, vectorArg, realArgs[Arg.Radius]);
  askRaycast(index, min(maxKey(), toBits(query.ray.length)), limit());
}

/** Called directly, they would all be inlined into one function, too large for V8 to optimise as JavaScript. */
@inline function singleQuery(kind: QueryKind): SingleQuery {
  // prettier-ignore
  switch (kind) {
    case QueryKind.Nearest: return nearest;
    case QueryKind.NearestInRings: return nearestInRings;
    case QueryKind.WithinRadius: return withinRadius;
    case QueryKind.IdsWithinRadius: return idsWithinRadius;
    case QueryKind.WithinBox: return withinBox;
    case QueryKind.WithinOrientedBox: return withinOrientedBox;
    case QueryKind.WithinPlanes: return withinPlanes;
    case QueryKind.Raycast: return raycast;
    case QueryKind.Sweep: return sweep;
    default: return unreachable();
  }
}

@inline export function prepareSingle(index: Index, kind: QueryKind): void {
  const isUnbounded =
    kind == QueryKind.WithinPlanes || (kind == QueryKind.Raycast && realArgs[Arg.Distance] == Infinity);
  prepareIndex(index, 1, isUnbounded ? Workload.Unbounded : Workload.Local);
  if (kind != QueryKind.WithinPlanes) return;
  for (let i = 0; i < intArgs[Arg.Planes]; i++) normalisePlane(planeArgs.from(i * PlaneField.End), index.items.dims);
}

@inline export function runSingle(index: Index, kind: QueryKind): void {
  query.begin(intArgs[Arg.Mask], intArgs[Arg.Exclude]);
  singleQuery(kind)(index);
}
