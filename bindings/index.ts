// The package's entry point: all that is public.

export { frustumPlanes } from './api/frustum.js';
export { load } from './loading/load.js';
export { Hits, Moves, Neighborhoods, NeighborSums, Pairs } from './results/results.js';
export type { FrustumOptions } from './api/frustum.js';
export type * from './types/creation.js';
export type * from './types/loading.js';
export type * from './types/queries.js';
export type * from './types/spatial-index.js';
export type * from './types/tracker.js';
