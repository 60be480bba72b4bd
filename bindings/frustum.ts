import { checkChoice, checkObject, isList, refuse, refuseRange, refuseType } from './refuse.js';

type Planes = Float32Array | Float64Array | number[];

export interface FrustumOptions<Out extends Planes = Float32Array> {
  /** The projection's depth range: `'webgl'`, the default, is -1 to 1, and `'webgpu'` is 0 to 1. */
  depth?: 'webgl' | 'webgpu';
  /** 24 numbers to fill and return. */
  out?: Out;
}

const DEPTHS = ['webgl', 'webgpu'] as const;
const NO_OPTIONS = {};

/**
 * The six planes of a camera, for `withinPlanes`: left, right, bottom, top, near, far, each with a unit normal.
 * `viewProjection` is a column-major 4×4 matrix, such as a three.js `Matrix4`'s `elements`.
 */
export function frustumPlanes<Out extends Planes = Float32Array>(
  viewProjection: ArrayLike<number>,
  options: FrustumOptions<Out> = NO_OPTIONS,
): Out {
  const matrix = viewProjection;
  if (!isList(matrix)) refuseType('viewProjection', matrix, 'an array or typed array of 16 numbers');
  if (matrix.length !== 16) refuseRange('viewProjection.length', matrix.length, '16');
  for (let i = 0; i < 16; i++)
    if (!Number.isFinite(matrix[i])) refuse(`viewProjection[${i}]`, matrix[i], 'finite');
  checkObject('options', options);
  const { depth = 'webgl', out = new Float32Array(24) as Out } = options;
  checkChoice('depth', depth, DEPTHS);
  if (!(Array.isArray(out) || out instanceof Float32Array || out instanceof Float64Array))
    refuseType('out', out, 'an array or float array of 24 numbers');
  if (out.length !== 24 && !(Array.isArray(out) && out.length === 0))
    refuseRange('out.length', out.length, '24');

  // A point is inside when -w ≤ x, y, z ≤ w in clip space: each plane is the fourth row, plus or minus another.
  for (let plane = 0; plane < 6; plane++) {
    const row = plane >> 1;
    const sign = plane & 1 ? -1 : 1;
    const w = plane === 4 && depth === 'webgpu' ? 0 : 1;
    const x = w * matrix[3] + sign * matrix[row];
    const y = w * matrix[7] + sign * matrix[4 + row];
    const z = w * matrix[11] + sign * matrix[8 + row];
    // A far plane at infinity has no normal, and passes everything.
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    out[4 * plane] = x / length;
    out[4 * plane + 1] = y / length;
    out[4 * plane + 2] = z / length;
    out[4 * plane + 3] = (w * matrix[15] + sign * matrix[12 + row]) / length;
  }
  return out;
}
