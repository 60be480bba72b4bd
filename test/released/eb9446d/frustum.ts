import type { FrustumOptions, Spatial } from 'nearfield';
import type { Host, Report } from '../report.js';
import { World } from './worlds.js';

/** A perspective camera at (-1, 0, 18) that looks down the z axis. The two depth ranges give different near planes. */
const CAMERA = [1.5, 0, 0, 0, 0, 2, 0, 0, 0, 0, -2, -1, 1.5, 0, 6, 18];

/** The manual fixes the planes, but not their last bits. */
const rounded = (planes: ArrayLike<number>) => Array.from(planes, (x) => Math.round(x * 1000) + 0);

export function makeFrustums({ library }: Host, spatial: Spatial, report: Report): void {
  const { index } = new World(spatial, { capacity: 100, axes: 'xyz', shape: 'box' });
  function use(step: string, planes: ArrayLike<number>): void {
    report.answer(`frustumPlanes for ${step}`, rounded(planes));
    report.answer(`in the frustum for ${step}`, index.withinPlanes(planes).ids);
  }

  const byDefault: Float32Array = library.frustumPlanes(CAMERA);
  report.check('frustumPlanes gives a Float32Array', byDefault instanceof Float32Array);
  use('webgl', byDefault);
  for (const depth of ['webgl', 'webgpu'] as const) {
    const options: FrustumOptions = { depth };
    use(depth, library.frustumPlanes(new Float32Array(CAMERA), options));
    for (const out of [new Float32Array(24), new Float64Array(24), new Array<number>(24).fill(0)]) {
      report.check('frustumPlanes returns its out', library.frustumPlanes(CAMERA, { depth, out }) === out);
      use(depth, out);
    }
  }
}
