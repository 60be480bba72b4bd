// Turning a camera's matrix into planes.

import {
  checkChoice,
  checkKeys,
  checkObject,
  isList,
  refuse,
  refuseRange,
  refuseType,
} from '../check/refuse.js';
import type { Floats } from '../types/arrays.js';

type Planes = Float32Array | Float64Array | number[];

export interface FrustumOptions<Out extends Planes = Float32Array> {
  /** The projection's depth range: `'webgl'`, the default, is -1 to 1, and `'webgpu'` is 0 to 1. */
  depth?: 'webgl' | 'webgpu';
  /** 24 numbers to fill and return. */
  out?: Out;
}

const DEPTHS = ['webgl', 'webgpu'] as const;
const NO_OPTIONS = {};

/** Holds a copy of the matrix. A call takes it for as long as it runs, since a getter may make another call. */
let idleMatrix: Float64Array | undefined;

/**
 * The six planes of a camera, for `withinPlanes`: left, right, bottom, top, near, far, each with a unit normal.
 * `viewProjection` is a column-major 4x4 matrix, such as a three.js `Matrix4`'s `elements`.
 */
export function frustumPlanes<Out extends Planes = Floats>(
  viewProjection: ArrayLike<number>,
  options: FrustumOptions<Out> = NO_OPTIONS,
): Out {
  if (!isList(viewProjection))
    refuseType('viewProjection', viewProjection, 'an array or typed array of 16 numbers');
  const { length } = viewProjection;
  if (length !== 16) refuseRange('viewProjection.length', length, '16');
  const matrix = idleMatrix ?? new Float64Array(16);
  idleMatrix = undefined;
  for (let i = 0; i < 16; i++) {
    const value = viewProjection[i];
    if (!Number.isFinite(value)) refuse(`viewProjection[${i}]`, value, 'finite');
    matrix[i] = value;
  }
  checkObject('options', options);
  // `checkKeys` makes garbage, and this may be called in every frame.
  for (const key in options)
    if (key !== 'depth' && key !== 'out') checkKeys(options, ['depth', 'out'], 'frustumPlanes');
  const { depth = 'webgl', out = new Float32Array(24) as Out } = options;
  checkChoice('depth', depth, DEPTHS);
  if (!(Array.isArray(out) || out instanceof Float32Array || out instanceof Float64Array))
    refuseType('out', out, 'an array or float array of 24 numbers');
  const room = out.length;
  if (room !== 24 && !(Array.isArray(out) && room === 0)) refuseRange('out.length', room, '24');

  // A point is inside when -w <= x, y, z <= w in clip space: each plane is the fourth row, plus or minus another.
  for (let plane = 0; plane < 6; plane++) {
    const row = plane >> 1;
    const sign = plane & 1 ? -1 : 1;
    const w = plane === 4 && depth === 'webgpu' ? 0 : 1;
    const x = w * matrix[3] + sign * matrix[row];
    const y = w * matrix[7] + sign * matrix[4 + row];
    const z = w * matrix[11] + sign * matrix[8 + row];
    // A far plane at infinity has no normal, and passes everything.
    const norm = Math.sqrt(x * x + y * y + z * z) || 1;
    out[4 * plane] = x / norm;
    out[4 * plane + 1] = y / norm;
    out[4 * plane + 2] = z / norm;
    out[4 * plane + 3] = (w * matrix[15] + sign * matrix[12 + row]) / norm;
  }
  idleMatrix = matrix;
  return out;
}
