// Reading a point onto an index's own axes. Each reader fills three numbers, of which a 2D index's last is 0.

import { Axes } from '../../assembly/protocol.js';
import type { Point, Rotation } from '../types/queries.js';
import { COORDINATE, LARGEST, ROTATION, SIZE, isList, refuse, refuseRange, refuseType } from './refuse.js';

export const AXIS_NAMES = { [Axes.XY]: 'xy', [Axes.XZ]: 'xz', [Axes.XYZ]: 'xyz' } as const;

/** How far a 2D direction may leave the plane, as a share of its length. */
const ROUNDING_NOISE = 1e-6;

type Coordinates = { x?: number; y?: number; z?: number };

export function widthOf(axes: Axes): number {
  return axes === Axes.XY ? 2 : 3;
}

function refusePoint(name: string, point: unknown, axes: Axes): never {
  const keys = [...AXIS_NAMES[axes]].join(', ');
  const allowed = `{ ${keys} } or an array of ${axes === Axes.XYZ ? '3' : '2 or 3'} numbers`;
  return refuseType(name, point, allowed);
}

function refuseAxis(name: string, from: Float64Array, axis: number, axes: Axes, allowed: string): never {
  return refuseRange(`${name}.${AXIS_NAMES[axes][axis]}`, from[axis], allowed);
}

function refuseLeavingPlane(part: unknown, axes: Axes): never {
  return refuse(
    `direction.${axes === Axes.XY ? 'z' : 'y'}`,
    part,
    `0 on an '${AXIS_NAMES[axes]}' index, give or take 1e-6 of the length (use 'xyz' for rays that leave the plane)`,
  );
}

// Each number goes straight from its source to the array: merging the two kinds of source first would box it.

function readList(name: string, point: ArrayLike<number>, axes: Axes, to: Float64Array): number {
  const { length } = point;
  if (length !== 3 && (length !== 2 || axes === Axes.XYZ)) refusePoint(name, point, axes);
  const first = point[0];
  const second = point[axes === Axes.XZ ? length - 1 : 1];
  if (typeof first !== 'number' || typeof second !== 'number') refusePoint(name, point, axes);
  to[0] = first;
  to[1] = second;
  if (axes === Axes.XYZ) {
    const third = point[2];
    if (typeof third !== 'number') refusePoint(name, point, axes);
    to[2] = third;
  }
  return length;
}

/** Returns the length of a list, or 0 for an object. */
function read(name: string, point: Point, axes: Axes, to: Float64Array): number {
  if (typeof point !== 'object' || point === null) refusePoint(name, point, axes);
  to[2] = 0;
  if (isList(point)) return readList(name, point, axes, to);
  const { x } = point as Coordinates;
  if (typeof x !== 'number') refusePoint(name, point, axes);
  to[0] = x;
  if (axes !== Axes.XZ) {
    const { y } = point as Coordinates;
    if (typeof y !== 'number') refusePoint(name, point, axes);
    to[1] = y;
  }
  if (axes !== Axes.XY) {
    const { z } = point as Coordinates;
    if (typeof z !== 'number') refusePoint(name, point, axes);
    to[axes === Axes.XZ ? 1 : 2] = z;
  }
  return 0;
}

function checkCoordinates(name: string, point: Float64Array, axes: Axes): void {
  for (let axis = 0; axis < 3; axis++)
    if (!(Math.abs(Math.fround(point[axis])) <= LARGEST)) refuseAxis(name, point, axis, axes, COORDINATE);
}

export function readPoint(name: string, point: Point, axes: Axes, to: Float64Array): void {
  read(name, point, axes, to);
  // One comparison passes all but the most distant points.
  if (!(Math.abs(to[0]) + Math.abs(to[1]) + Math.abs(to[2]) <= LARGEST)) checkCoordinates(name, to, axes);
}

/** Reads a corner of a box, which may be infinite. */
export function readCorner(name: string, point: Point, axes: Axes, to: Float64Array): void {
  read(name, point, axes, to);
  for (let axis = 0; axis < 3; axis++)
    if (Number.isNaN(to[axis])) refuseAxis(name, to, axis, axes, 'a number');
}

export function readHalfSize(halfSize: Point, axes: Axes, to: Float64Array): void {
  read('halfSize', halfSize, axes, to);
  for (let axis = 0; axis < 3; axis++)
    if (!(to[axis] >= 0 && Math.fround(to[axis]) <= LARGEST)) refuseAxis('halfSize', to, axis, axes, SIZE);
}

function readQuaternion(rotation: Rotation, to: Float64Array): void {
  const isArray = isList(rotation);
  let isQuaternion = isArray ? rotation.length === 4 : typeof rotation === 'object' && rotation !== null;
  for (let i = 0; i < 4 && isQuaternion; i++) {
    const part = (rotation as Record<number | string, unknown>)[isArray ? i : 'xyzw'[i]];
    if (typeof part === 'number') to[i] = part;
    else isQuaternion = false;
  }
  if (!isQuaternion)
    refuseType('rotation', rotation, 'a quaternion: { x, y, z, w } or an array of 4 numbers');
}

/** Fills four numbers. One that float32 cannot hold with all its precision is scaled, since only its direction matters. */
export function readRotation(rotation: Rotation, axes: Axes, to: Float64Array): void {
  to[3] = 0;
  if (axes === Axes.XYZ) readQuaternion(rotation, to);
  else {
    if (typeof rotation !== 'object' || rotation === null || 'w' in rotation)
      refuseType('rotation', rotation, 'a direction on a 2D index, such as [cos, sin]');
    read('rotation', rotation, axes, to);
  }
  const largest = Math.max(Math.abs(to[0]), Math.abs(to[1]), Math.abs(to[2]), Math.abs(to[3]));
  if (!(largest > 0 && largest < Infinity))
    refuseRange('rotation', rotation, `${ROTATION} on the indexed axes`);
  if (largest < 1e-30 || largest > 1e30) for (let i = 0; i < 4; i++) to[i] /= largest;
}

/** Checks a box's corners as the kernel will see them, in float32. */
export function checkOrder(prefix: string, axes: Axes, min: Float64Array, max: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = Math.fround(min[axis]);
    const high = Math.fround(max[axis]);
    if (low <= high) continue;
    const letter = AXIS_NAMES[axes][axis];
    refuseRange(`${prefix}min.${letter}`, low, `at most ${prefix}max.${letter} (${high})`);
  }
}

/** Puts the part of a 2D direction that leaves the plane in `to[2]`. `length` is what `read` returned. */
function readPartOffPlane(direction: Point, length: number, axes: Axes, to: Float64Array): void {
  if (length === 2) return;
  const isXY = axes === Axes.XY;
  const part = length
    ? (direction as ArrayLike<number>)[isXY ? 2 : 1]
    : isXY
      ? (direction as Coordinates).z
      : (direction as Coordinates).y;
  if (typeof part === 'number') to[2] = part;
  else if (part !== undefined) refuseLeavingPlane(part, axes);
}

function checkFinite(direction: Float64Array, axes: Axes): void {
  for (let axis = 0; axis < 3; axis++)
    if (!Number.isFinite(direction[axis])) refuseAxis('direction', direction, axis, axes, 'finite');
}

/** Refuses a 2D direction that leaves the plane by more than noise. `length` is what `read` returned. */
function checkInPlane(direction: Point, length: number, axes: Axes, to: Float64Array): void {
  readPartOffPlane(direction, length, axes, to);
  if (to[2] === 0) return;
  const largest = Math.max(Math.abs(to[0]), Math.abs(to[1]));
  const x = to[0] / largest;
  const y = to[1] / largest;
  if (!(Math.abs(to[2]) / largest <= ROUNDING_NOISE * Math.sqrt(x * x + y * y)))
    refuseLeavingPlane(to[2], axes);
  to[2] = 0;
}

/** Reads a direction of any length. It is scaled, which rounds it, only if the kernel's products might not fit. */
export function readDirection(direction: Point, axes: Axes, to: Float64Array): void {
  const listLength = read('direction', direction, axes, to);
  const size = Math.abs(to[0]) + Math.abs(to[1]) + Math.abs(to[2]);
  if (!(size < Infinity)) checkFinite(to, axes);
  if (axes !== Axes.XYZ) checkInPlane(direction, listLength, axes, to);
  if (size >= 1e-30 && size <= 1e30) return;
  if (size === 0)
    refuseRange('direction', direction, 'non-zero (use sweep for a move that may have no length)');
  const largest = Math.max(Math.abs(to[0]), Math.abs(to[1]), Math.abs(to[2]));
  for (let axis = 0; axis < 3; axis++) to[axis] /= largest;
}
