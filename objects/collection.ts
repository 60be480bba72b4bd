// A collection's queries. See types.ts for the contract.

import type { Point, SpatialIndex } from '../bindings/index.js';
import { Members, positionOf } from './members.js';
import { checkOptions } from './options.js';
import { type Query, Search } from './search.js';
import type * as Public from './types.js';
import { PairWatcher } from './watcher.js';

const NO_OPTIONS = Object.freeze({});
const CLOSEST = ['mask', 'exclude', 'filter', 'maxDistance', 'facing', 'halfAngle', 'blockedBy'];

/** An accessor may fill one vector for every object, so its answer lasts only until its next call. */
function copyOf(point: Point): Point {
  if (typeof point !== 'object' || point === null) return point;
  const { x, y, z } = point as Public.Vector;
  return x === undefined ? Array.from(point as ArrayLike<number>) : { x, y, z };
}

export class ObjectCollection<T extends object> extends Members<T> {
  /** One for each depth of queries inside filters. */
  private readonly searches: Search<T>[] = [];
  private depth = 0;

  nearest(point: Public.Place<T>, k: number, options?: Public.NearestOptions<T>): T[] {
    return this.search('nearest', point, k, options) as T[];
  }

  closest(point: Public.Place<T>, options: Public.ClosestOptions<T> = NO_OPTIONS): T | undefined {
    for (const name in options) if (!CLOSEST.includes(name)) checkOptions('closest', options, [], CLOSEST);
    return this.nearest(point, 1, options)[0];
  }

  withinRadius(point: Public.Place<T>, radius: number, options?: Public.WithinRadiusOptions<T>): T[] {
    return this.search('withinRadius', point, radius, options) as T[];
  }

  withinBox(min: Public.Place<T>, max: Public.Place<T>, options?: Public.WithinOptions<T>): T[] {
    return this.search('withinBox', min, this.pointOf(max), options) as T[];
  }

  raycast(origin: Public.Place<T>, direction: Point, options?: Public.CastOptions<T>): Public.Hit<T>[] {
    return this.search('raycast', origin, direction, options) as Public.Hit<T>[];
  }

  sweep(from: Public.Place<T>, to: Public.Place<T>, options?: Public.CastOptions<T>): Public.Hit<T>[] {
    return this.search('sweep', from, this.pointOf(to), options) as Public.Hit<T>[];
  }

  watch(other: object | undefined, options?: object): PairWatcher {
    const isOther =
      other instanceof Members || typeof (other as SpatialIndex | undefined)?.pairs === 'function';
    if (options !== undefined && !isOther)
      throw new TypeError('the first of two arguments of watch must be a collection or an index');
    return new PairWatcher(this, isOther ? (other as SpatialIndex) : this, (isOther ? options : other)!);
  }

  /** The accessor serves for a member, and for any other object that has no position of the usual kind. */
  pointOf(place: Public.Place<T>): Point {
    if (Object(place) !== place) return place as Point;
    const point = positionOf(place);
    const { position } = this.options;
    if (position === positionOf) return point;
    const isPoint = !this.has(place as T) && typeof point === 'object' && ('x' in point || 'length' in point);
    return isPoint ? point : copyOf(position(place as T));
  }

  private search(
    query: Query,
    place: Public.Place<T>,
    second: unknown,
    options: object = NO_OPTIONS,
  ): unknown[] {
    if (typeof options !== 'object' || options === null || Array.isArray(options))
      throw new TypeError(`the options of ${query} must be an object, such as { out: array }`);
    const { out = [] } = options as Public.WithinOptions<T>;
    if (!Array.isArray(out)) throw new TypeError('out must be an array');
    const search = (this.searches[this.depth] ??= new Search(this));
    this.depth++;
    try {
      return search.run(query, this.pointOf(place), second, options, out);
    } finally {
      this.depth--;
      search.end();
    }
  }
}
