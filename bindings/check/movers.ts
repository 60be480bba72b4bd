// Checking what `slide` and `slideEach` say of their movers.

import { Arg, Axes } from '../../assembly/protocol.js';
import type { Point } from '../types/queries.js';
import { AXIS_NAMES, readCorner } from './points.js';
import { LARGEST, refuse, refuseRange } from './refuse.js';
import type { Request } from './request.js';

interface Upright {
  up?: Point;
  maxSlope?: number;
}

/** Puts `up` and `maxSlope` in the request's rotation. */
export function readUp(request: Request, options: Upright, hasHeight: boolean): void {
  const { rotation: to, config } = request;
  const { up } = options;
  to.fill(0);
  to[Arg.MaxSlope - Arg.Up] = Math.PI / 4;
  if (up === undefined && hasHeight) refuseWithoutUp('height');
  if ('maxSlope' in options) {
    const { maxSlope } = options;
    if (up === undefined && maxSlope !== undefined) refuseWithoutUp('maxSlope');
    if (typeof maxSlope === 'number' && maxSlope >= 0 && maxSlope <= Math.PI / 2)
      to[Arg.MaxSlope - Arg.Up] = maxSlope;
    else if (maxSlope !== undefined) refuse('maxSlope', maxSlope, 'from 0 to π/2, in radians');
  }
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
  const { length } = point as ArrayLike<number>;
  const y =
    length === undefined ? (point as { y?: number }).y : length === 3 ? (point as ArrayLike<number>)[1] : 0;
  if (typeof y === 'number') to[1] = y;
}
