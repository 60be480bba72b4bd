// Reading the arguments of the single queries.

import { LARGEST, fastMax, fastMin } from '../base/numbers';
import { Workload } from '../index/auto';
import { prepareIndex } from '../index/costs';
import { Index } from '../index/index';
import { inPlanes, inRegion, narrowNearPoint } from '../predicates/narrow';
import { setProbeToPoint } from '../predicates/near';
import { InPlanes } from '../predicates/planes';
import { InRegion } from '../predicates/region';
import { Arg, PlaneField, QueryKind, Shape } from '../protocol';
import {
  askCast,
  askIdsWithinRadius,
  askNearest,
  askNearestInRings,
  askWithin,
  askWithinBody,
  askWithinRadius,
} from '../queries/single';
import { splatRows } from '../shapes/body';
import { Doubles } from '../shapes/cast';
import { turn } from '../shapes/oriented-box';
import { normalisePlane } from '../shapes/planes';
import { probeBody, query } from '../workspace/workspace';
import { Question, boxArg, intArgs, planeArgs, realArgs } from './arguments';

export type SingleQuery = (index: Index, question: Question) => void;

@inline function limit(): i32 {
  return intArgs[Arg.Limit];
}

@inline function isSorted(): bool {
  return intArgs[Arg.Sorted] != 0;
}

@inline export function askFromPoint(index: Index, question: Question): void {
  setProbeToPoint(question.point, index.items.dims);
  narrowNearPoint(index.items);
}

function nearest(index: Index, question: Question): void {
  askFromPoint(index, question);
  askNearest(index, limit(), question.maxKey, isSorted());
}

function nearestInRings(index: Index, question: Question): void {
  askFromPoint(index, question);
  askNearestInRings(index, limit(), question.maxKey, intArgs[Arg.Rings]);
}

function withinRadius(index: Index, question: Question): void {
  askFromPoint(index, question);
  askWithinRadius(index, question.maxKey, limit(), isSorted());
}

function idsWithinRadius(index: Index, question: Question): void {
  askFromPoint(index, question);
  askIdsWithinRadius(index, question.maxKey, limit());
}

function withinBox(index: Index, _question: Question): void {
  // No item reaches this far, and finite sides keep NaN out of the arithmetic.
  for (let i = 0; i < 6; i++) query.region.lo[i] = fastMin(fastMax(boxArg.lo[i], -4 * LARGEST), 4 * LARGEST);
  askWithin<InRegion>(index, inRegion, limit(), isSorted());
}

function withinOrientedBox(index: Index, question: Question): void {
  probeBody.begin(Shape.OrientedBox, index.items.dims);
  splatRows(probeBody.centre, question.point, 3);
  splatRows(probeBody.half, question.vector, 3);
  splatRows(probeBody.rotation, realArgs.from(Arg.Rotation), 4);
  turn(probeBody);
  askWithinBody(index, limit(), isSorted());
}

function withinPlanes(index: Index, _question: Question): void {
  for (let axis = 0; axis < 3; axis++) query.region.lo[axis] = -(query.region.hi[axis] = 4 * LARGEST);
  query.planes.first = planeArgs;
  query.planes.end = planeArgs.from(intArgs[Arg.Planes] * PlaneField.End);
  askWithin<InPlanes>(index, inPlanes, limit(), isSorted());
}

function raycast(index: Index, question: Question): void {
  query.ray.cast.aimAlong(question.point, changetype<Doubles>(realArgs.at(Arg.Direction)), question.radius);
  askCast(index, question.maxKey, limit());
}

function sweep(index: Index, question: Question): void {
  query.ray.cast.aimBetween(question.point, question.vector, question.radius);
  askCast(index, question.maxKey, limit());
}

/** Called directly, they would all be inlined into one function, too large for V8 to optimise as JavaScript. */
@inline export function singleQuery(kind: QueryKind): SingleQuery {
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

@inline export function runSingle(index: Index, ask: SingleQuery, question: Question): void {
  query.begin(question.mask, question.exclude);
  ask(index, question);
}
