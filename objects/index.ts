// The entry point `nearfield/objects`. This folder uses only the public API, and holds no geometry.

import type { Spatial } from '../bindings/index.js';
import { ObjectCollection } from './collection.js';
import type { Collection, CollectionOptions } from './types.js';

export type * from './types.js';

export function createCollection<T extends object>(
  spatial: Spatial,
  options: CollectionOptions<T>,
): Collection<T> {
  // The compiler cannot see the computed key of `Symbol.dispose`.
  return new ObjectCollection(spatial, options) as unknown as Collection<T>;
}
