// An index's `slide`, from places and to plain numbers.

import type * as Index from '../bindings/index.js';
import { ObjectCollection } from './collection.js';
import { positionOf } from './members.js';
import { checkOptions } from './options.js';
import type { Move } from './types.js';

const OPTIONS = ['radius', 'height', 'up', 'maxSlope', 'mask', 'exclude'];

/** Each level's last result, to be filled again. */
const results = new WeakMap<Index.SpatialIndex, Index.Moves>();

/** What is not an object is left for the index to refuse. */
function pointOf(place: object): Index.Point {
  return Object(place) === place ? positionOf(place) : (place as Index.Point);
}

export function slideThrough(level: object, from: object, to: object, options: object): Move {
  const collection = level instanceof ObjectCollection ? level : undefined;
  const index = collection?.index ?? (level as Index.SpatialIndex);
  if (typeof index?.slide !== 'function')
    throw new TypeError('the first argument of slide must be a collection or an index');
  checkOptions('slide', options, [], OPTIONS);
  const { radius, height, up, maxSlope, mask, exclude } = options as Index.SlideOptions;
  const moves = index.slide(
    collection ? collection.pointOf(from) : pointOf(from),
    collection ? collection.pointOf(to) : pointOf(to),
    {
      radius,
      height,
      up,
      maxSlope,
      mask,
      exclude: collection ? collection.idToExclude(exclude) : exclude,
      out: results.get(index),
    },
  );
  results.set(index, moves);
  const { positions, grounded } = moves;
  return { x: positions[0], y: positions[1], z: positions[2] ?? 0, grounded: grounded[0] === 1 };
}
