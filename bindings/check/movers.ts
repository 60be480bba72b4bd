// Checking what `slide` and `slideEach` say of their movers.

import { Arg, Axes } from '../../assembly/protocol.js';
import type { Point } from '../types/queries.js';
import { AXIS_NAMES, readCorner } from './points.js';
import { LARGEST, SIZE, isList, refuse, refuseRange } from './refuse.js';
import type { Request } from './request.js';

const SLOPE = 'from 0 to Math.PI / 2, in radians';

interface Upright {
  up?: Point;
  maxSlope?: number;
}

// Each option is read only from an object that has it, for the reason that arguments.ts gives.

/** Says whether there is one. Its range is left to `checkHeights`. */
export function readHeight(request: Request, options: { height?: number }): boolean {
  request.distance = 0;
  if (!('height' in options)) return false;
  const { height } = options;
  if (typeof height !== 'number') return height !== undefined && refuse('height', height, SIZE);
  request.distance = height;
  return true;
}

function readMaxSlope(to: Float64Array, options: Upright): boolean {
  to[Arg.MaxSlope - Arg.Up] = Math.PI / 4;
  if (!('maxSlope' in options)) return false;
  const { maxSlope } = options;
  if (typeof maxSlope !== 'number') return maxSlope !== undefined && refuse('maxSlope', maxSlope, SLOPE);
  if (!(maxSlope >= 0 && maxSlope <= Math.PI / 2)) refuse('maxSlope', maxSlope, SLOPE);
  to[Arg.MaxSlope - Arg.Up] = maxSlope;
  return true;
}

/** Puts `up` and `maxSlope` in the request's rotation. */
export function readUp(request: Request, options: Upright, hasHeight: boolean): void {
  const { rotation: to, config } = request;
  const { up } = options;
  to.fill(0);
  if (readMaxSlope(to, options) && up === undefined) refuseWithoutUp('maxSlope');
  if (hasHeight && up === undefined) refuseWithoutUp('height');
  if (up === undefined) return;
  readCorner('up', up, config.axes, to);
  const largest = Math.max(Math.abs(to[0]), Math.abs(to[1]), Math.abs(to[2]));
  if (!(largest > 0 && largest < Infinity))
    refuseRange('up', up, `finite and not zero on the axes '${AXIS_NAMES[config.axes]}'`);
  for (let axis = 0; axis < 3; axis++) to[axis] /= largest;
}

function refuseWithoutUp(name: string): never {
  throw new TypeError(`${name} needs the option up, such as [0, 1, 0], but that is undefined`);
}

/** A capsule cannot be lower than it is wide. `heights` and `radii` are the rows' own, if they have any. */
export function checkHeights(
  request: Request,
  rows: number,
  heights?: Float32Array,
  radii?: Float32Array,
): void {
  for (let row = 0; row < (heights || radii ? rows : 1); row++) {
    const height = heights ? heights[row] : Math.fround(request.distance);
    const least = 2 * (radii ? radii[row] : Math.fround(request.radius));
    if (!(height >= least && height <= LARGEST))
      refuseRange(heights ? `height[${row}]` : 'height', height, `from twice the radius (${least}) to 1e18`);
  }
}

/** On `'xz'`, a mover takes its y from where it is heading. This puts a point's in `to[1]`, or 0 if it has none. */
export function readIgnoredY(point: Point, axes: Axes, to: Float64Array): void {
  to[1] = 0;
  if (axes !== Axes.XZ) return;
  const y = !isList(point) ? (point as { y?: number }).y : point.length === 3 ? point[1] : 0;
  if (typeof y === 'number') to[1] = y;
}
