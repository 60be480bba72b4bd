// One query on a collection, in terms of its index.
//
// An index may not change inside its own filter, and a collection may. So a filter is asked here, between calls to the
// index, which finds more each time until enough have been accepted.

import type { Hits, Point, SpatialIndex } from '../bindings/index.js';
import type { Members } from './members.js';
import { checkCallback } from './options.js';
import { castRefined } from './refiner.js';
import type { CastOptions, Hit } from './types.js';

export type Query = 'nearest' | 'withinRadius' | 'withinBox' | 'raycast' | 'sweep';

type Options = Record<string, unknown>;

const ONLY_FOR_INDEXES = ['normals', 'distances', 'rings', 'backfaces'];

/** These queries all have this form. */
type Ask = (first: Point, second: unknown, options: Options) => Hits;

/** It keeps what it works in for the next query. One that runs inside a filter needs another. */
export class Search<T extends object> {
  private readonly members: Members<T>;
  /** The caller's, as the index takes them. To that, `undefined` is absent. */
  private readonly options: Options = {};
  private hits: Hits | undefined = undefined;
  /** By id, the number of the last query that dealt with it. */
  private readonly askedIn: number[] = [];
  private queries = 0;

  constructor(members: Members<T>) {
    this.members = members;
  }

  run(query: Query, first: Point, second: unknown, given: object, out: (T | Hit<T>)[]): (T | Hit<T>)[] {
    const { members, askedIn } = this;
    const { filter, refine } = given as CastOptions<T>;
    const isCast = query === 'raycast' || query === 'sweep';
    this.translate(query, given);
    const wanted = (query === 'nearest' ? second : (this.options.limit ?? Infinity)) as number;
    if (isCast && refine) return this.runRefined(query, first, second, given, wanted, out);

    const start = members.clock;
    const stamp = ++this.queries;
    let count = 0;
    for (let limit = wanted; ; limit = 4 * limit + 8) {
      const hits = this.ask(query, first, second, limit);
      for (let i = 0; i < hits.count && count < wanted; i++) {
        const id = hits.id(i);
        const object = members.getSince(id, start);
        if (object === undefined || askedIn[id] === stamp) continue;
        while (askedIn.length < id) askedIn.push(0);
        askedIn[id] = stamp;
        if (filter && !filter(object)) continue;
        out[count] = isCast ? this.hitAt(i, object, out[count] as Hit<T> | undefined) : object;
        count++;
      }
      if (filter) count = this.dropDeleted(out, count, isCast);
      if (count === wanted || hits.count < limit) break;
    }
    out.length = count;
    return out;
  }

  /** So that it keeps nothing of the caller's alive. */
  end(): void {
    for (const name in this.options) this.options[name] = undefined;
  }

  private translate(query: Query, given: object): void {
    const { members, options } = this;
    for (const name in given) options[name] = (given as Options)[name];
    const { exclude, blockedBy, filter, refine } = options;
    for (const name of ONLY_FOR_INDEXES)
      if (options[name] !== undefined)
        throw new TypeError(`${name} is an option of an index, but not of a collection`);
    if (filter !== undefined) checkCallback('filter', filter);
    if (refine !== undefined) checkCallback('refine', refine);
    options.exclude = members.idToExclude(exclude);
    options.blockedBy = (blockedBy as { index?: SpatialIndex } | undefined)?.index ?? blockedBy;
    options.filter = undefined;
    if (query === 'raycast' || query === 'sweep') options.normals = true;
    // Unsorted, the first to be accepted would not be the nearest.
    if (filter && query === 'nearest') options.sorted = true;
  }

  private ask(query: Query, first: Point, second: unknown, limit: number): Hits {
    const { options } = this;
    options.out = this.hits;
    if (query !== 'nearest') options.limit = limit;
    return (this.hits = (this.members.index[query] as Ask)(
      first,
      query === 'nearest' ? limit : second,
      options,
    ));
  }

  private runRefined(
    query: Query,
    first: Point,
    second: unknown,
    given: CastOptions<T>,
    wanted: number,
    out: unknown[],
  ): Hit<T>[] {
    const hits = castRefined(this.members, given, wanted, (limit, refine) => {
      this.options.refine = refine;
      return this.ask(query, first, second, limit);
    });
    out.length = Math.min(hits.count, wanted);
    for (let i = 0; i < out.length; i++)
      out[i] = this.hitAt(i, this.members.get(hits.id(i))!, out[i] as Hit<T>);
    return out as Hit<T>[];
  }

  private hitAt(
    place: number,
    object: T,
    hit: Hit<T> = { object, distance: 0, normal: { x: 0, y: 0, z: 0 } },
  ): Hit<T> {
    hit.object = object;
    hit.distance = this.hits!.distance(place);
    this.members.readVector(this.hits!.normals, place, hit.normal);
    return hit;
  }

  /** A filter may delete what it has accepted. Returns how many are left. */
  private dropDeleted(found: (T | Hit<T>)[], count: number, isCast: boolean): number {
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const item = found[i];
      if (!this.members.has(isCast ? (item as Hit<T>).object : (item as T))) continue;
      // They change places, so that no hit is there twice to be filled again.
      found[i] = found[kept];
      found[kept++] = item;
    }
    return kept;
  }
}
