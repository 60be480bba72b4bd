// Checking a query's options and writing them to the kernel's argument block.

import { Arg, Axes, Limit, NONE, PlaneField, Shape } from '../assembly/protocol.js';
import type { Block } from './block.js';
import {
  LARGEST,
  SIZE,
  checkBits,
  isId,
  isList,
  refuse,
  refuseId,
  refuseRange,
  refuseType,
} from './refuse.js';
import { type Hits, type Neighborhoods, type Pairs, storageOf } from './results.js';

export const NO_OPTIONS = Object.freeze({});

/** The result to fill. One that was passed is emptied first, so that it is left so if the call throws. */
export function resultFor<T extends Hits | Pairs | Neighborhoods>(
  out: T | undefined,
  Kind: new () => T,
  name: string,
): T {
  if (out === undefined) return new Kind();
  if (!(out instanceof Kind)) refuseType('out', out, `a ${name}`);
  storageOf(out).clear();
  return out;
}

export function writeMask(block: Block, mask: number | undefined): void {
  block.kernel.ints[Arg.Mask] = mask === undefined ? -1 : checkBits('mask', mask);
}

export function writeExclude(block: Block, exclude: number = NONE): void {
  if (exclude !== NONE && !isId(exclude, block.capacity))
    refuseId('exclude', exclude, block.capacity, '-1 or ');
  block.kernel.ints[Arg.Exclude] = exclude;
}

export function writeSorted(block: Block, sorted: boolean = true): void {
  if (typeof sorted !== 'boolean') refuseType('sorted', sorted, 'true or false');
  block.kernel.ints[Arg.Sorted] = sorted ? 1 : 0;
}

export function refuseDistance(name: string, distance: unknown): never {
  return refuse(name, distance, 'a number of 0 or more');
}

// These three read their option themselves, and only from an object that has it: a fraction gets boxed if
// it is passed on, or read where `undefined` may be. The kernel compares a distance's bits, so -0 loses its sign.

export function writeMaxDistance(block: Block, options: { maxDistance?: number }): void {
  const { floats } = block.kernel;
  const { maxDistance } = options;
  if (typeof maxDistance === 'number' && maxDistance >= 0) floats[Arg.Distance] = Math.abs(maxDistance);
  else if (maxDistance === undefined) floats[Arg.Distance] = Infinity;
  else refuseDistance('maxDistance', maxDistance);
}

export function writePairDistance(block: Block, options: { distance?: number }): void {
  if (!('distance' in options)) return writeNoSize(block, Arg.Distance, 'distance');
  const { distance } = options;
  if (typeof distance === 'number' && distance >= 0) block.kernel.floats[Arg.Distance] = Math.abs(distance);
  else if (distance === undefined) writeNoSize(block, Arg.Distance, 'distance');
  else refuseDistance('distance', distance);
}

export function writeRayRadius(block: Block, options: { radius?: number }): void {
  if (!('radius' in options)) return writeNoSize(block, Arg.Radius, 'radius');
  const { radius } = options;
  if (typeof radius === 'number' && radius >= 0 && Math.fround(radius) <= LARGEST)
    block.kernel.floats[Arg.Radius] = radius;
  else if (radius === undefined) writeNoSize(block, Arg.Radius, 'radius');
  else refuse('radius', radius, SIZE);
}

/** Points have no size to touch with, so they need one from the query. */
function writeNoSize(block: Block, arg: Arg, name: string): void {
  if (block.config.shape === Shape.Point) refuseType(name, undefined, 'given on an index of points');
  block.kernel.floats[arg] = 0;
}

/** Call after `writeMask`. */
export function writeBetween(block: Block, between: readonly [number, number] | undefined): void {
  const { ints } = block.kernel;
  if (between !== undefined && !(isList(between) && between.length === 2))
    refuseType('between', between, 'two masks, [maskA, maskB]');
  ints[Arg.HasBetween] = between ? 1 : 0;
  ints[Arg.RowMask] = between ? checkBits('between[0]', between[0]) : ints[Arg.Mask];
  ints[Arg.CandidateMask] = between ? checkBits('between[1]', between[1]) : ints[Arg.Mask];
}

export function writePlanes(block: Block, planes: ArrayLike<number>): void {
  if (!isList(planes)) refuseType('planes', planes, 'an array or typed array of numbers, 4 to a plane');
  if (planes.length % 4 || planes.length > 4 * Limit.Planes) {
    refuseRange('planes.length', planes.length, `a multiple of 4, for at most ${Limit.Planes} planes`);
  }
  const { axes } = block.config;
  const to = block.kernel.planes;
  for (let i = 0; i < planes.length; i++) {
    const value = planes[i];
    const isConstant = i % 4 === 3;
    if (
      typeof value !== 'number' ||
      (isConstant ? Number.isNaN(value) : !Number.isFinite(Math.fround(value)))
    ) {
      refuse(`planes[${i}]`, value, isConstant ? 'a number' : 'a finite float32');
    }
    if (axes === Axes.XZ && i % 4 === 1 && value !== 0) {
      refuse(`planes[${i}], a plane's ny,`, value, "0 on an 'xz' index, which ignores y (use 'xyz')");
    }
  }
  for (let from = 0, at = 0; from < planes.length; from += 4, at += PlaneField.End) {
    to[at + PlaneField.Normal] = planes[from];
    to[at + PlaneField.Normal + 1] = planes[from + (axes === Axes.XZ ? 2 : 1)];
    to[at + PlaneField.Normal + 2] = planes[from + 2];
    to[at + PlaneField.Constant] = planes[from + 3];
  }
  block.kernel.ints[Arg.Planes] = planes.length / 4;
}
