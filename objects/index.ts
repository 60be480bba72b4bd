// The entry point `nearfield/objects`. This folder uses only the public API, and holds no geometry.

import type { Point, Spatial, SpatialIndex } from '../bindings/index.js';
import { ObjectCollection } from './collection.js';
import { slideThrough } from './slide.js';
import type { Collection, CollectionOptions, Move, Place, SlideOptions } from './types.js';

export type * from './types.js';

export function createCollection<T extends object>(
  spatial: Spatial,
  options: CollectionOptions<T>,
): Collection<T> {
  // The compiler cannot see the computed key of `Symbol.dispose`.
  return new ObjectCollection(spatial, options) as unknown as Collection<T>;
}

/** Where a ball ends up when it heads for `to` and slides along whatever it meets in `level`. It moves nothing itself. */
export function slide<T extends object>(
  level: Collection<T>,
  from: Place<T>,
  to: Place<T>,
  options: SlideOptions,
): Move;
/** Where a ball ends up when it heads for `to` and slides along whatever it meets in `level`. It moves nothing itself. */
export function slide(
  level: SpatialIndex,
  from: Place<Point>,
  to: Place<Point>,
  options: SlideOptions<number>,
): Move;
export function slide(level: object, from: object, to: object, options: object): Move {
  return slideThrough(level, from, to, options);
}
