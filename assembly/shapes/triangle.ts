// Triangles: two-sided in 3D, and filled in 2D. A record has the three vertices, and in 3D the normal, which float32 could not
// work out for a sliver. One of no area has a normal of 0.

import { F, Floats, M, Mask } from 'lanes';
import { Doubles } from '../base/doubles';
import { SLACK } from '../base/numbers';
import { Reals } from '../base/pointer';
import { Body, BodyKind, Rows, dot, firstOf, writeRecord } from './body';
import { Format } from './format';
import { describeVertices, findBounds, findOffsets, squaredToSegment } from './vertices';

export function describeTriangles(format: Format): void {
  describeVertices(format, 3);
  format.storedSizes = 0;
  format.recordLength = vectorsIn(format.dims) * format.dims;
  format.readBody = readTriangles;
  format.writeRecords = writeTriangles;
}

/** The normal is kept as a fourth vertex. */
@inline function vectorsIn(dims: i32): i32 {
  return dims + 1;
}

@inline export function normalOf(triangle: Body): Rows {
  return triangle.vertex(3);
}

/** For a 3D triangle. */
@inline export function isSeenFromBehind(record: Reals, direction: Doubles): bool {
  const normal = record.from(9);
  return direction[0] * normal[0] + direction[1] * normal[1] + direction[2] * normal[2] > 0;
}

function readTriangles(body: Body, dims: i32, records: usize, step: usize): void {
  body.begin(BodyKind.Triangle, dims);
  body.readRecords(body.vertex(0), vectorsIn(dims), dims, records, step);
  findBounds(body, dims);
}

@inline function sideOf(triangle: Body, vertex: i32, axis: i32): f64 {
  return firstOf(triangle.vertex(vertex), axis) - firstOf(triangle.vertex(0), axis);
}

@inline function turnOf(triangle: Body, i: i32, j: i32): f64 {
  return sideOf(triangle, 1, i) * sideOf(triangle, 2, j) - sideOf(triangle, 1, j) * sideOf(triangle, 2, i);
}

/** For the triangle in a body's first lane. */
@inline function findNormal(triangle: Body): void {
  const x = turnOf(triangle, 1, 2);
  const y = turnOf(triangle, 2, 0);
  const z = turnOf(triangle, 0, 1);
  const length = sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 0;
  store<f32>(normalOf(triangle).at(0), <f32>(x * scale));
  store<f32>(normalOf(triangle).at(1), <f32>(y * scale));
  store<f32>(normalOf(triangle).at(2), <f32>(z * scale));
}

function writeTriangles(body: Body, dims: i32, records: Reals, count: i32): void {
  body.begin(BodyKind.Triangle, dims);
  findBounds(body, dims);
  for (let lane = 0; lane < count; lane++) {
    if (dims == 3) findNormal(body.item(lane));
    records = writeRecord(records, body.item(lane).vertex(0), vectorsIn(dims), dims);
  }
}

/** Twice the signed area between the origin and an edge. The triangle across that edge finds just the opposite, so no point lies between them. */
@inline function areaTo(a: Rows, b: Rows): Floats {
  return F.sub(F.mul(a[0], b[1]), F.mul(a[1], b[0]));
}

@inline function holdsOrigin(a: Rows, b: Rows, c: Rows): Mask {
  const least = F.min(F.min(areaTo(a, b), areaTo(b, c)), areaTo(c, a));
  const most = F.max(F.max(areaTo(a, b), areaTo(b, c)), areaTo(c, a));
  return M.or(F.atMost(F.splat(0), least), F.atMost(most, F.splat(0)));
}

/** From points to the triangles. `spare` is twelve rows to work in. */
export function distanceToTriangles(body: Body, point: Rows, spare: Rows): Floats {
  const turn = spare.from(9);
  findOffsets(body, point, spare);
  let squared = F.splat(Infinity);
  let isOverFace = M.first(4);
  for (let i = 0, last = 2; i < 3; last = i++) {
    const from = spare.from(3 * last);
    squared = F.min(squared, squaredToSegment(from, spare.from(3 * i), turn));
    // Within rounding of an edge, 2⁻²² · Σ |from|, the edge is as near as the face, and is safe for a sliver.
    const rounding = F.mul(F.add(F.add(F.abs(from[0]), F.abs(from[1])), F.abs(from[2])), F.splat(SLACK / 4));
    isOverFace = M.and(isOverFace, F.less(rounding, dot(turn, normalOf(body), 3)));
  }
  if (body.dims == 2) return F.choose(holdsOrigin(spare, spare.from(3), spare.from(6)), F.splat(0), F.sqrt(squared));
  return F.choose(isOverFace, F.min(F.sqrt(squared), F.abs(dot(spare, normalOf(body), 3))), F.sqrt(squared));
}
