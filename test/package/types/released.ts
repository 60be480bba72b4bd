/** Compiled, never run: uses of released types that a wider or a narrower type would break. */
import {
  frustumPlanes,
  load,
  type NearestEachOptions,
  type NeighborsOptions,
  type PairsOptions,
} from 'nearfield';

const index = (await load()).createIndex({ capacity: 8 });

declare const shared: NearestEachOptions;
index.nearestEach([0, 0], 1, shared);
index.neighbors(1, shared);
export const reach: number | undefined = shared.maxDistance;

declare const either: PairsOptions | NeighborsOptions;
export const masks: readonly [number, number] | undefined = either.between;

declare const floats: Float32Array;
declare const uints: Uint32Array;
const { ids, distances } = index.nearest([0, 0], 1);
[index.positions].push(floats);
[distances].push(floats);
[frustumPlanes(floats)].push(floats);
[index.layers].push(uints);
[ids].push(uints);
