/** Compiled, never run. It becomes a `require`. */
import { load } from 'nearfield';

export const radii: Promise<Float32Array> = load().then(
  (spatial) => spatial.createIndex({ capacity: 1, shape: 'sphere' }).radii,
);
