// Distances between any two shapes in float64, by looking at every pair of their features. It shares nothing with the kernel, which
// searches instead.
import type { Shape } from 'nearfield';
import { orientedBox, type Vector } from './geometry.js';
import { verticesOf, type Item } from './items.js';
import { range } from './random.js';

/** All that lies within a radius of the convex hull of some points, which have three numbers even in 2D. */
export interface Hull {
  points: Vector[];
  radius: number;
}

export const in3D = ([x, y, z = 0]: ArrayLike<number> & Iterable<number>) => [x, y, z];
export const add = (a: Vector, b: Vector, scale = 1) => a.map((x, i) => x + scale * b[i]);
export const minus = (a: Vector, b: Vector) => add(a, b, -1);
export const dot = (a: Vector, b: Vector) => a.reduce((sum, x, i) => sum + x * b[i], 0);
export const length = (a: Vector) => Math.hypot(...a);
export const cross = ([a, b, c]: Vector, [x, y, z]: Vector) => [b * z - c * y, c * x - a * z, a * y - b * x];

export const ball = (centre: Vector, radius = 0): Hull => ({ points: [in3D(centre)], radius });
export const path = (from: Vector, to: Vector, radius = 0): Hull => ({
  points: [in3D(from), in3D(to)],
  radius,
});

export function hullOf(shape: Shape, item: Item): Hull {
  const f = Math.fround;
  if (shape === 'capsule' || shape === 'triangle') {
    const { vertices, radius } = verticesOf(shape, item);
    return { points: vertices.map((it) => in3D(it.map(f))), radius: f(radius) };
  }
  if (!shape.endsWith('box')) return ball(item.centre.map(f), shape === 'sphere' ? f(item.radius) : 0);
  const unturned = item.centre.length === 2 ? [1, 0] : [0, 0, 0, 1];
  const { centre, half, axes } = orientedBox(
    item.centre,
    item.halfSize,
    shape === 'box' ? unturned : item.rotation,
  );
  const cornerAt = (bits: number) =>
    axes.reduce((at, axis, i) => add(at, axis, (bits >> i) & 1 ? half[i] : -half[i]), centre);
  return { points: range(1 << centre.length).map((bits) => in3D(cornerAt(bits))), radius: 0 };
}

/** A box's corners differ in one bit along an edge. */
function edgesOf({ points }: Hull) {
  const isEdge = (i: number, j: number) => i < j && (points.length < 4 || !((i ^ j) & ((i ^ j) - 1)));
  const edges = points.flatMap((a, i) => points.filter((_, j) => isEdge(i, j)).map((b) => [a, b]));
  return edges.length ? edges : [[points[0], points[0]]];
}

function facesOf({ points }: Hull) {
  const quads = { 4: ['0123'], 8: ['0123', '4567', '0145', '2367', '0246', '1357'] }[points.length] ?? [];
  const halves = quads.flatMap((quad) => [quad.slice(0, 3), quad.slice(1)]);
  return points.length === 3 ? [points] : halves.map((half) => [...half].map((i) => points[+i]));
}

function toSegment(p: Vector, [a, b]: Vector[]) {
  const edge = minus(b, a);
  const share = Math.min(Math.max(dot(minus(p, a), edge) / dot(edge, edge) || 0, 0), 1);
  return length(minus(add(a, edge, share), p));
}

function betweenSegments([a, b]: Vector[], [c, d]: Vector[]) {
  const [u, v] = [minus(b, a), minus(d, c)];
  const across = cross(u, v);
  const share = dot(cross(minus(c, a), v), across) / dot(across, across);
  const inside = share > 0 && share < 1 ? toSegment(add(a, u, share), [c, d]) : Infinity;
  return Math.min(
    inside,
    toSegment(a, [c, d]),
    toSegment(b, [c, d]),
    toSegment(c, [a, b]),
    toSegment(d, [a, b]),
  );
}

/** From a segment to the inside of a face: at either end, or where it passes through. */
function toFace(ends: Vector[], [a, b, c]: Vector[]) {
  const normal = cross(minus(b, a), minus(c, a));
  if (length(normal) <= 1e-12 * length(minus(b, a)) * length(minus(c, a))) return Infinity;
  const heights = ends.map((end) => dot(minus(end, a), normal) / length(normal));
  const isOver = (p: Vector) =>
    [a, b, c].every((from, i) => dot(cross(minus([b, c, a][i], from), minus(p, from)), normal) >= 0);
  const through = add(ends[0], minus(ends[1], ends[0]), heights[0] / (heights[0] - heights[1]));
  if (heights[0] * heights[1] < 0 && isOver(through)) return 0;
  return Math.min(...ends.map((end, i) => (isOver(end) ? Math.abs(heights[i]) : Infinity)));
}

function isInBox(p: Vector, { points }: Hull) {
  if (points.length < 8) return false;
  const sides = [1, 2, 4].map((i) => minus(points[i], points[0]));
  return sides.every((side) => {
    const along = dot(minus(p, points[0]), side);
    return along > 0 && along < dot(side, side);
  });
}

/** Less than 0 only by the radii: how deep the cores are in each other is not measured. */
export function gapBetween(a: Hull, b: Hull) {
  let least = isInBox(a.points[0], b) || isInBox(b.points[0], a) ? 0 : Infinity;
  for (const edge of edgesOf(a))
    for (const other of edgesOf(b)) least = Math.min(least, betweenSegments(edge, other));
  for (const [one, other] of [
    [a, b],
    [b, a],
  ])
    for (const edge of edgesOf(one))
      for (const face of facesOf(other)) least = Math.min(least, toFace(edge, face));
  return least - a.radius - b.radius;
}

export const moved = ({ points, radius }: Hull, way: Vector, distance: number): Hull => ({
  points: points.map((point) => add(point, in3D(way), distance)),
  radius,
});

/** How far `b` must move along a unit direction to lie wholly beyond `a`. */
export function overlapAlong(a: Hull, b: Hull, direction: Vector) {
  const along = ({ points }: Hull) => points.map((point) => dot(point, in3D(direction)));
  return Math.max(...along(a)) - Math.min(...along(b)) + a.radius + b.radius;
}

/** The largest number in them, which rounding goes by. */
export const magnitudeOf = (...hulls: Hull[]) =>
  Math.max(...hulls.flatMap(({ points, radius }) => [radius, ...points.flat().map(Math.abs)]));
