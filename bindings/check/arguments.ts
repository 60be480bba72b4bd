// Checking a query's options and putting them in its request. One that is left out keeps its default.

import { Arg, Axes, Limit, NONE, PlaneField, Structure } from '../../assembly/protocol.js';
import { type Config, STRUCTURE_NAMES } from './config.js';
import {
  DISTANCE,
  LARGEST,
  SIZE,
  checkBits,
  checkCount,
  isId,
  isList,
  refuse,
  refuseId,
  refuseRange,
  refuseType,
} from './refuse.js';
import type { Request } from './request.js';
import { isPoint } from './shapes.js';

export function checkFlag(name: string, flag = false): boolean {
  return typeof flag === 'boolean' ? flag : refuseType(name, flag, 'true or false');
}

/** Sets an extra, if the option is true. */
export function readFlag(request: Request, name: string, flag: boolean | undefined, arg: Arg): void {
  if (checkFlag(name, flag)) request.set(arg, 1);
}

export function readMask(request: Request, mask: number | undefined): void {
  if (mask !== undefined) request.mask = checkBits('mask', mask);
}

export function checkExclude(exclude: number, capacity: number): number {
  return exclude === NONE || isId(exclude, capacity)
    ? exclude
    : refuseId('exclude', exclude, capacity, '-1 or ');
}

export function readLimit(request: Request, limit: number | undefined): void {
  if (limit !== undefined) request.limit = checkCount('limit', limit);
}

export function readSorted(request: Request, sorted: boolean | undefined): void {
  if (sorted !== undefined) request.isSorted = checkFlag('sorted', sorted);
}

export function readDistances(request: Request, { distances = true }: { distances?: boolean }): void {
  request.hasDistances = checkFlag('distances', distances);
}

export function readRings(request: Request, rings: number | undefined): void {
  if (rings === undefined) return;
  const { structure } = request.config;
  if (structure !== Structure.Grid && structure !== Structure.SpatialHash) {
    refuseType(
      'rings',
      rings,
      `left out on structure '${STRUCTURE_NAMES[structure]}' (it is for 'grid' and 'spatial-hash')`,
    );
  }
  request.set(Arg.Rings, checkCount('rings', rings) + 1);
}

export function refuseDistance(name: string, distance: unknown): never {
  return refuse(name, distance, DISTANCE);
}

// These three read their option themselves, and only from an object that has it: a fraction gets boxed if
// it is passed on, or read where `undefined` may be. The kernel compares a distance's bits, so -0 loses its sign.

/** Call only if `'maxDistance' in options`. */
export function readMaxDistance(request: Request, options: { maxDistance?: number }): void {
  const { maxDistance } = options;
  if (typeof maxDistance === 'number' && maxDistance >= 0) request.distance = Math.abs(maxDistance);
  else if (maxDistance !== undefined) refuseDistance('maxDistance', maxDistance);
}

/** `other` is that of the pairs' second items. */
export function readPairDistance(request: Request, options: { distance?: number }, other: Config): void {
  request.distance = 0;
  if (!('distance' in options)) return requireOnPoints(request, 'distance', other);
  const { distance } = options;
  if (typeof distance === 'number' && distance >= 0) request.distance = Math.abs(distance);
  else if (distance === undefined) requireOnPoints(request, 'distance', other);
  else refuseDistance('distance', distance);
}

/** Says whether there is one. */
export function readRadius(request: Request, options: { radius?: number }): boolean {
  if (!('radius' in options)) return false;
  const { radius } = options;
  if (typeof radius === 'number' && radius >= 0 && Math.fround(radius) <= LARGEST) request.radius = radius;
  else if (radius !== undefined) refuse('radius', radius, SIZE);
  return radius !== undefined;
}

export function readBackfaces(request: Request, backfaces: boolean | undefined): void {
  if (backfaces === undefined) return;
  if (request.config.shape.vertices !== 3 || request.config.dims !== 3)
    refuseType('backfaces', backfaces, "left out, except on triangles with the axes 'xyz'");
  readFlag(request, 'backfaces', !checkFlag('backfaces', backfaces), Arg.SkipsBackfaces);
}

/** Points have no size to touch with, so they need one from the query. */
export function requireOnPoints({ config }: Request, name: string, other = config): void {
  if (isPoint(config.shape) && isPoint(other.shape))
    refuseType(name, undefined, 'given on an index of points');
}

export function readBetween(request: Request, between: readonly number[] | undefined): void {
  if (between === undefined) return;
  if (!isList(between) || between.length !== 2) refuseType('between', between, 'two masks, [maskA, maskB]');
  request.set(Arg.HasBetween, 1);
  request.set(Arg.RowMask, checkBits('between[0]', between[0]));
  request.set(Arg.CandidateMask, checkBits('between[1]', between[1]));
}

export function readPlanes(request: Request, planes: ArrayLike<number>): void {
  if (!isList(planes)) refuseType('planes', planes, 'an array or typed array of numbers, 4 to a plane');
  const { length } = planes;
  if (!Number.isInteger(length) || length < 0 || length % 4 || length > 4 * Limit.Planes)
    refuseRange('planes.length', length, `a multiple of 4, for at most ${Limit.Planes} planes`);
  const count = (request.planeCount = length >> 2);
  if (request.planes.length < count * PlaneField.End)
    request.planes = new Float32Array(count * PlaneField.End);

  const to = request.planes;
  const isXZ = request.config.axes === Axes.XZ;
  for (let i = 0; i < 4 * count; i++) {
    const value = planes[i];
    const part = i & 3;
    const plane = (i >> 2) * PlaneField.End;
    if (part === 3) {
      if (typeof value !== 'number' || Number.isNaN(value)) refuse(`planes[${i}]`, value, 'a number');
      to[plane + PlaneField.Constant] = value;
      continue;
    }
    if (typeof value !== 'number' || !Number.isFinite(Math.fround(value)))
      refuse(`planes[${i}]`, value, 'a finite float32');
    if (isXZ && part === 1 && value !== 0)
      refuse(`planes[${i}], a plane's ny,`, value, "0 on an 'xz' index, which ignores y (use 'xyz')");
    // The kernel wants the indexed axes first.
    to[plane + PlaneField.Normal + (isXZ && part ? 3 - part : part)] = value;
  }
}

/** Lowers a request's `distance` to the length of its sweep, as the kernel finds that. */
export function endSweep(request: Request): void {
  const { point, vector } = request;
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const move = Math.fround(vector[axis]) - Math.fround(point[axis]);
    squared += move * move;
  }
  request.distance = Math.min(request.distance, Math.sqrt(squared));
}
