// The package's entry point: all that is public.

export { frustumPlanes } from './frustum.js';
export { load } from './load.js';
export { Hits, Neighborhoods, NeighborSums, Pairs } from './results.js';
export type { FrustumOptions } from './frustum.js';
export type * from './types/creation.js';
export type * from './types/loading.js';
export type * from './types/queries.js';
export type * from './types/spatial-index.js';
export type * from './types/tracker.js';
