// What capsules and triangles share: each is all that lies within a thickness of a few vertices' convex hull.

import { F, Floats, LANES, M, Mask } from 'lanes';
import { Box } from '../base/box';
import { setVector } from '../base/doubles';
import { SLACK } from '../base/numbers';
import { Reals } from '../base/pointer';
import { D3 } from '../base/tags';
import { squaredLength, sumOfAxes } from '../base/vectors';
import { PlaneField } from '../protocol';
import { Body, Rows, dot, firstOf, splatRows } from './body';
import { Cast } from './cast';
import { Format } from './format';
import { PlaneList } from './planes';
import { Slabs } from './slabs';
import { Touch } from './touch';
import { touchHull } from './touch-hull';

export function describeVertices(format: Format, count: i32): void {
  format.vertexCount = count;
  format.touchesBox = touchesBox;
  format.reachesInside = reachesInside;
  format.touch = touchRecord;
}

function touchRecord(cast: Cast, format: Format, record: Reals, _spare: Body, touch: Touch): i32 {
  touch.convex.a.readRecord(record, format.vertexCount, format.dims);
  return touchHull(cast, touch);
}

/**
 * Sets a body's centre and extent. The box is too large by 2⁻²² · (|centre| + its largest half-size), so that it holds whatever
 * an exact test can find.
 */
export function findBounds(body: Body, dims: i32): void {
  let largest = F.splat(0);
  const last = body.vertex(body.vertexCount - 1);
  for (let axis = 0; axis < dims; axis++) {
    const lo = F.min(F.min(body.vertex(0)[axis], body.vertex(1)[axis]), last[axis]);
    const hi = F.max(F.max(body.vertex(0)[axis], body.vertex(1)[axis]), last[axis]);
    const centre = (body.centre[axis] = F.mul(F.add(lo, hi), F.splat(0.5)));
    body.extent[axis] = F.add(F.max(F.sub(centre, lo), F.sub(hi, centre)), body.thickness[0]);
    largest = F.max(largest, body.extent[axis]);
  }
  for (let axis = 0; axis < dims; axis++) {
    const error = F.mul(F.add(F.abs(body.centre[axis]), largest), F.splat(SLACK / 4));
    body.extent[axis] = F.add(body.extent[axis], error);
  }
}

/** How far the vertices reach in a direction, times its length. */
export function reachOfVertices(body: Body, direction: Rows): Floats {
  let reach = dot(direction, body.vertex(0), body.dims);
  for (let i = 1; i < body.vertexCount; i++) reach = F.max(reach, dot(direction, body.vertex(i), body.dims));
  return reach;
}

function reachesInside(body: Body, planes: PlaneList, slabs: Slabs): Mask {
  const normal = slabs.spare;
  let lowest = F.splat(0);
  for (let plane = planes.first; plane != planes.end; plane = plane.from(PlaneField.End)) {
    splatRows(normal, plane, 3);
    const height = F.add(reachOfVertices(body, normal), F.splatAt(plane.at(PlaneField.Constant)));
    lowest = F.min(lowest, F.add(height, F.mul(body.thickness[0], F.splatAt(plane.at(PlaneField.Length)))));
  }
  return F.atMost(F.splat(0), lowest);
}

/** For the item in a body's first lane. The region may be vast, so only its part in the item's bounds is tested. */
function touchesRegion(body: Body, region: Box, slabs: Slabs): bool {
  const convex = slabs.convex;
  const part = convex.b;
  convex.a.read(body);
  part.count = 1 << body.dims;
  for (let corner = 0; corner < part.count; corner++) {
    setVector(part.vertex(corner), 0, 0, 0);
    for (let axis = 0; axis < body.dims; axis++) {
      const centre = firstOf(body.centre, axis);
      const extent = firstOf(body.extent, axis);
      part.vertex(corner)[axis] =
        (corner >> axis) & 1 ? min<f64>(region.hi[axis], centre + extent) : max<f64>(region.lo[axis], centre - extent);
    }
  }
  part.magnitude = 0;
  convex.measureAtRest();
  return convex.distance <= convex.a.radius + convex.noise;
}

function touchesBox(body: Body, region: Box, _spare: Body, slabs: Slabs): Mask {
  // Most that pass the test of their bounds have a vertex inside.
  let isOutside = F.less(F.splat(0), F.splat(0));
  for (let axis = 0; axis < body.dims; axis++) {
    const x = body.vertex(0)[axis];
    isOutside = M.or(
      isOutside,
      M.or(F.less(x, F.splatAt(region.lo.at(axis))), F.less(F.splatAt(region.hi.at(axis)), x)),
    );
  }
  let touching = 0;
  for (let lane = 0, unsure = M.bits(isOutside); lane < LANES; lane++)
    touching |= i32(!((unsure >> lane) & 1) || touchesRegion(body.item(lane), region, slabs)) << lane;
  return M.fromBits(touching);
}

/** The offsets of a body's vertices from some points, in three rows each. In 2D the third is 0. */
@inline export function findOffsets(body: Body, point: Rows, to: Rows): void {
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertex(i);
    to[3 * i] = F.sub(vertex[0], point[0]);
    to[3 * i + 1] = F.sub(vertex[1], point[1]);
    to[3 * i + 2] = body.dims == 3 ? F.sub(vertex[2], point[2]) : F.splat(0);
  }
}

/**
 * The squared distance from the origin to segments from `a` to `b`. It leaves in `turn` the cross product of `a` with the
 * segment's direction. That is 0 for a point on the line, as a step along the segment would seldom be.
 */
export function squaredToSegment(a: Rows, b: Rows, turn: Rows): Floats {
  const x = F.sub(b[0], a[0]);
  const y = F.sub(b[1], a[1]);
  const z = F.sub(b[2], a[2]);
  const scale = F.div(F.splat(1), F.sqrt(squaredLength<D3>(x, y, z)));
  turn[0] = F.mul(F.sub(F.mul(a[1], z), F.mul(a[2], y)), scale);
  turn[1] = F.mul(F.sub(F.mul(a[2], x), F.mul(a[0], z)), scale);
  turn[2] = F.mul(F.sub(F.mul(a[0], y), F.mul(a[1], x)), scale);
  const isBeside = M.and(
    F.less(sumOfAxes<D3>(F.mul(a[0], x), F.mul(a[1], y), F.mul(a[2], z)), F.splat(0)),
    F.less(F.splat(0), sumOfAxes<D3>(F.mul(b[0], x), F.mul(b[1], y), F.mul(b[2], z))),
  );
  const toEnds = F.min(dot(a, a, 3), dot(b, b, 3));
  return F.choose(isBeside, F.min(toEnds, dot(turn, turn, 3)), toEnds);
}
