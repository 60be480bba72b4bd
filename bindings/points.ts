// Reading points, and lists of them, onto an index's own axes.

import { Axes } from '../assembly/protocol.js';
import { COORDINATE, LARGEST, isList, refuse, refuseRange, refuseType } from './refuse.js';
import type { Point } from './types/queries.js';

const AXIS_NAMES = { [Axes.XY]: 'xy', [Axes.XZ]: 'xz', [Axes.XYZ]: 'xyz' } as const;

/** The point last read. A 2D index's third number is 0. In an array, so that no number is boxed. */
const vector = new Float64Array(3);

/** The floats to an item of every `positions` array; 0 for a planar one. */
export const strides = new WeakMap<object, number>();

export function widthOf(axes: Axes): number {
  return axes === Axes.XY ? 2 : 3;
}

function refusePoint(name: string, point: unknown, axes: Axes): never {
  const keys = [...AXIS_NAMES[axes]].join(', ');
  const allowed = `{ ${keys} } or an array of ${axes === Axes.XYZ ? '3' : '2 or 3'} numbers`;
  return refuseType(name, point, allowed);
}

function read(name: string, point: Point, axes: Axes): void {
  if (typeof point !== 'object' || point === null) refusePoint(name, point, axes);
  // Each number goes straight from its source to the array: merging the two sources first would box it.
  vector[2] = 0;
  if (isList(point)) {
    const { length } = point;
    if (length !== 3 && (length !== 2 || axes === Axes.XYZ)) refusePoint(name, point, axes);
    for (let axis = 0; axis < (axes === Axes.XYZ ? 3 : 2); axis++) {
      const value = point[axes === Axes.XZ ? axis * (length - 1) : axis];
      if (typeof value !== 'number') refusePoint(name, point, axes);
      vector[axis] = value;
    }
    return;
  }
  const object = point as { x?: number; y?: number; z?: number };
  if (typeof object.x !== 'number') refusePoint(name, point, axes);
  vector[0] = object.x;
  if (axes !== Axes.XZ) {
    if (typeof object.y !== 'number') refusePoint(name, point, axes);
    vector[1] = object.y;
  }
  if (axes !== Axes.XY) {
    if (typeof object.z !== 'number') refusePoint(name, point, axes);
    vector[axes === Axes.XZ ? 1 : 2] = object.z;
  }
}

function refuseAxis(name: string, axis: number, axes: Axes, allowed: string): never {
  return refuseRange(`${name}.${AXIS_NAMES[axes][axis]}`, vector[axis], allowed);
}

/** Writes three floats. */
export function writePoint(name: string, point: Point, axes: Axes, to: Float32Array, at: number): void {
  read(name, point, axes);
  for (let axis = 0; axis < 3; axis++) {
    to[at + axis] = vector[axis];
    if (!(Math.abs(to[at + axis]) <= LARGEST)) refuseAxis(name, axis, axes, COORDINATE);
  }
}

/** Writes the three floats of a box's corner, which may be infinite. */
export function writeCorner(name: string, point: Point, axes: Axes, to: Float32Array, at: number): void {
  read(name, point, axes);
  for (let axis = 0; axis < 3; axis++) {
    if (Number.isNaN(vector[axis])) refuseAxis(name, axis, axes, 'a number');
    to[at + axis] = vector[axis];
  }
}

/** Checks two corners that were written side by side. */
export function checkOrder(prefix: string, axes: Axes, corners: Float32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (corners[at + axis] <= corners[at + 3 + axis]) continue;
    const letter = AXIS_NAMES[axes][axis];
    refuseRange(
      `${prefix}min.${letter}`,
      corners[at + axis],
      `at most ${prefix}max.${letter} (${corners[at + 3 + axis]})`,
    );
  }
}

/** Writes a direction at unit length. Dividing by the largest part first lets it have any length at all. */
export function writeDirection(direction: Point, axes: Axes, to: Float32Array, at: number): void {
  read('direction', direction, axes);
  if (axes !== Axes.XYZ) {
    const off = axes === Axes.XY ? 2 : 1;
    const parts = direction as { y?: number; z?: number };
    const leaving = isList(direction)
      ? direction.length === 3
        ? direction[off]
        : 0
      : off === 2
        ? parts.z
        : parts.y;
    if (leaving !== undefined && leaving !== 0) {
      refuse(
        `direction.${'xyz'[off]}`,
        leaving,
        `0 on an '${AXIS_NAMES[axes]}' index (use 'xyz' for rays that leave the plane)`,
      );
    }
  }
  for (let axis = 0; axis < 3; axis++)
    if (!Number.isFinite(vector[axis])) refuseAxis('direction', axis, axes, 'finite');
  const largest = Math.max(Math.abs(vector[0]), Math.abs(vector[1]), Math.abs(vector[2]));
  if (largest === 0) refuseRange('direction', direction, 'non-zero');
  const x = vector[0] / largest;
  const y = vector[1] / largest;
  const z = vector[2] / largest;
  const length = Math.sqrt(x * x + y * y + z * z);
  to[at] = x / length;
  to[at + 1] = y / length;
  to[at + 2] = z / length;
}

/** Checks a list of interleaved points, and returns how many there are. */
export function checkPoints(points: ArrayLike<number>, axes: Axes): number {
  const width = widthOf(axes);
  if (!isList(points)) refuseType('points', points, 'an array or typed array of numbers');
  const stride = strides.get(points) ?? width;
  if (stride !== width) {
    const layout = stride ? `a stride of ${stride}` : 'the planar layout';
    throw new TypeError(
      `points must be interleaved, ${width} numbers each, but is the positions of an index with ${layout}`,
    );
  }
  if (points.length % width) refuseRange('points.length', points.length, `a multiple of ${width}`);
  const step = axes === Axes.XZ ? 2 : 1;
  for (let at = 0; at < points.length; at += width) {
    for (let axis = 0; axis < width; axis += step) {
      const value = points[at + axis];
      if (typeof value === 'number' && Math.abs(Math.fround(value)) <= LARGEST) continue;
      refuse(`${'xyz'[axis]} of item ${at / width} in points`, value, COORDINATE);
    }
  }
  return points.length / width;
}
