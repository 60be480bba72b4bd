import * as casts from './casts.js';
import * as geometry from './geometry.js';
import type { Body, Vector } from './geometry.js';
import { project, widen, widthOf, type Format, type Item } from './items.js';
import { contact } from './normals.js';
import { range, times } from './random.js';

const f = Math.fround;

// Vitest makes each use of an import a call to a getter, which is slow in the n² loops.
const distanceBetween = geometry.distance;

/** What any of the result classes holds. */
export interface Answer {
  ids: Uint32Array;
  distances?: Float32Array;
  offsets?: Uint32Array;
  normals?: Float32Array;
  depths?: Float32Array;
  counts?: Uint32Array;
  pushes?: Float32Array;
  pulls?: Float32Array;
  totals?: Float32Array;
}

export interface Options {
  mask?: number;
  exclude?: number;
  filter?: (id: number) => boolean;
  maxDistance?: number;
  sorted?: boolean;
  distances?: boolean;
  limit?: number;
  radius?: number;
  refine?: (id: number, distance: number) => number;
  normals?: boolean;
  rings?: number;
  distance?: number;
  between?: [number, number];
  /** What to build another index from. */
  against?: { format: Format; items: Item[] };
  contacts?: boolean;
  pulls?: boolean;
  values?: number[];
}

type Entry = Body & { id: number; layers: number };
type Hit = { id: number; distance: number; tieBreak: number };

const nearestFirst = (a: Hit, b: Hit) => a.distance - b.distance || a.tieBreak - b.tieBreak || a.id - b.id;

const withDistances = (hits: Hit[]): Answer => ({
  ids: new Uint32Array(hits.map((hit) => hit.id)),
  distances: new Float32Array(hits.map((hit) => hit.distance)),
});

const withoutDistances = (entries: Entry[]): Answer => ({
  ids: new Uint32Array(entries.map((entry) => entry.id)),
  distances: new Float32Array(0),
});

function neighborhoods(rows: Hit[][]): Answer {
  const offsets = new Uint32Array(rows.length + 1);
  rows.forEach((row, i) => (offsets[i + 1] = offsets[i] + row.length));
  return { ...withDistances(rows.flat()), offsets };
}

function joinRows(rows: Answer[]): Answer {
  const offsets = new Uint32Array(rows.length + 1);
  rows.forEach((row, i) => (offsets[i + 1] = offsets[i] + row.ids.length));
  const joined = (member: string) => rows.flatMap((row) => [...(row[member] ?? [])]);
  const [distances, normals] = ['distances', 'normals'].map((member) => new Float32Array(joined(member)));
  return { offsets, ids: new Uint32Array(joined('ids')), distances, normals };
}

/** Answers every query by looking at every item, always in sorted order. */
export class Oracle {
  /** Indexed by id, with holes for the absent. */
  private entries: Entry[] = [];

  constructor(
    readonly format: Format,
    items: Item[] = [],
  ) {
    items.forEach((item, id) => this.set(id, item));
  }

  set(id: number, { centre, radius, halfSize, rotation, layers }: Item) {
    const { shape } = this.format;
    const { lo, hi, half, axes, extent, ...rest } =
      shape === 'oriented-box'
        ? geometry.orientedBox(centre, halfSize, rotation)
        : geometry.body(centre, shape === 'sphere' ? radius : 0, shape === 'box' ? halfSize : undefined);
    // Spelled out, so that all entries have one layout, which the n² loops need.
    this.entries[id] = { centre: rest.centre, lo, hi, radius: rest.radius, half, axes, extent, id, layers };
  }

  remove(id: number) {
    return this.has(id) && delete this.entries[id];
  }

  clear() {
    this.entries = [];
  }

  has(id: number) {
    return id in this.entries;
  }

  ids() {
    return this.entries.flatMap((entry) => entry.id);
  }

  body(id: number): Body {
    return this.entries[id];
  }

  nearest(point: Vector, k: number, options: Options = {}) {
    return withDistances(this.rank(geometry.body(point), this.visible(options), k, options.maxDistance));
  }

  closest(point: Vector, options: Options = {}) {
    return this.nearest(point, 1, options).ids[0] ?? -1;
  }

  withinRadius(point: Vector, radius: number, options: Options = {}) {
    const hits = this.nearest(point, options.limit ?? Infinity, { ...options, maxDistance: radius });
    return options.distances === false ? { ...hits, distances: new Float32Array(0) } : hits;
  }

  withinBox(min: Vector, max: Vector, options: Options = {}) {
    const [lo, hi] = [min.map(f), max.map(f)];
    const inside = this.visible(options).filter((it) => geometry.touchesBox(this.format.shape, it, lo, hi));
    return withoutDistances(inside.slice(0, options.limit));
  }

  withinOrientedBox(centre: Vector, halfSize: Vector, rotation: Vector, options: Options = {}) {
    const largest = Math.max(...rotation.map(Math.abs));
    const scale = largest < 1e-30 || largest > 1e30 ? largest : 1;
    const box = geometry.orientedBox(
      centre,
      halfSize,
      rotation.map((x) => x / scale),
    );
    const inside = this.visible(options).filter((it) => distanceBetween(it, box) === 0);
    return withoutDistances(inside.slice(0, options.limit));
  }

  withinPlanes(numbers: ArrayLike<number>, options: Options = {}) {
    const planes = times(numbers.length / 4, (i) =>
      geometry.plane(project(this.format.axes, numbers, 4 * i), numbers[4 * i + 3]),
    );
    const kept = this.visible(options).filter((it) => planes.every((one) => geometry.reachesInside(it, one)));
    return withoutDistances(kept.slice(0, options.limit));
  }

  raycast(origin: Vector, direction: Vector, options: Options = {}) {
    return withDistances(this.hitsAlong(casts.ray(origin, direction, options.radius ?? 0), options));
  }

  sweep(from: Vector, to: Vector, options: Options = {}): Answer {
    const cast = casts.sweep(from, to, options.radius ?? 0);
    const maxDistance = Math.min(cast.length, options.maxDistance ?? Infinity);
    const hits = this.hitsAlong(cast, { ...options, maxDistance });
    const normalOf = ({ id }) => widen(this.format.axes, casts.normal(this.entries[id], cast), 0);
    return {
      ...withDistances(hits),
      normals: new Float32Array(options.normals ? hits.flatMap(normalOf) : []),
    };
  }

  pairs({ mask, distance = 0, between: [maskA, maskB] = [-1, -1], against, contacts }: Options = {}): Answer {
    const firsts = this.visible({ mask });
    const seconds = against ? new Oracle(against.format, against.items).visible({ mask }) : firsts;
    const fits = (a: Entry, b: Entry) => (a.layers & maskA) !== 0 && (b.layers & maskB) !== 0;
    const ids: number[] = [];
    const found = [];
    for (const a of firsts) {
      for (const b of seconds) {
        const leads = fits(a, b) && (against || a.id < b.id || !fits(b, a));
        if (!leads || distanceBetween(a, b) > f(distance)) continue;
        ids.push(a.id, b.id);
        if (contacts) found.push(contact(a, b));
      }
    }
    return {
      ids: new Uint32Array(ids),
      normals: new Float32Array(found.flatMap(({ normal }) => widen(this.format.axes, normal, 0))),
      depths: new Float32Array(found.map(({ depth }) => depth)),
    };
  }

  neighbors(k: number, options: Options = {}) {
    const rows = range((this.ids().at(-1) ?? -1) + 1);
    return neighborhoods(this.neighborRows(rows, k, options));
  }

  /** Chosen rows of `neighbors`, for scenes too large to check whole. */
  neighborRows(ids: number[], k: number, { mask, maxDistance, between }: Options = {}) {
    const candidates = this.visible({ mask }).filter((it) => !between || it.layers & between[1]);
    return ids.map((id) => {
      const asker = this.entries[id];
      const asks = asker && (!between || asker.layers & between[0]);
      return asks ? this.rank(asker, candidates, k, maxDistance) : [];
    });
  }

  nearestEach(points: ArrayLike<number>, k: number, options = {}) {
    return joinRows(this.rowsOf(points, options).map((row) => this.nearest(row.point, k, row.options)));
  }

  withinRadiusEach(points: ArrayLike<number>, radius, options = {}) {
    const rows = this.rowsOf(points, { ...options, radius });
    return joinRows(rows.map((row) => this.withinRadius(row.point, row.options.radius, row.options)));
  }

  sweepEach(from: ArrayLike<number>, to: ArrayLike<number>, options = {}) {
    const ends = this.rowsOf(to, {});
    return joinRows(
      this.rowsOf(from, options).map((row, i) => this.sweep(row.point, ends[i].point, row.options)),
    );
  }

  /** The single queries that a batch stands for. */
  rowsOf(points: ArrayLike<number>, options: object) {
    const { axes } = this.format;
    return times(points.length / widthOf(axes), (i) => ({
      point: project(axes, points, i * widthOf(axes)),
      options: Object.fromEntries(
        Object.entries(options).map(([name, value]) => [name, value?.length ? value[i] : value]),
      ),
    }));
  }

  private visible({ mask = -1, exclude, filter }: Options) {
    return this.entries.filter(
      ({ id, layers }) => layers & mask && id !== exclude && (!filter || filter(id)),
    );
  }

  private hitsAlong(cast: casts.Cast, options: Options) {
    const { maxDistance = Infinity, limit, refine } = options;
    const hits: Hit[] = [];
    for (const entry of this.visible(options)) {
      const touch = casts.hitDistance(entry, cast);
      if (touch === undefined || touch > f(maxDistance)) continue;
      const distance = refine ? f(Math.max(refine(entry.id, touch), touch)) : touch;
      const isMiss = refine && distance === Infinity;
      if (distance <= f(maxDistance) && !isMiss) hits.push({ id: entry.id, distance, tieBreak: 0 });
    }
    return hits.sort(nearestFirst).slice(0, limit);
  }

  private rank(asker: Body, candidates: Entry[], k: number, maxDistance = Infinity) {
    const hasSize = this.format.shape !== 'point';
    const hits: Hit[] = [];
    let bound = f(maxDistance);
    for (const entry of candidates) {
      const distance = distanceBetween(asker, entry);
      if (distance > bound || entry === asker) continue;
      const tieBreak = hasSize && distance === 0 ? geometry.squaredCentreDistance(asker, entry) : 0;
      hits.push({ id: entry.id, distance, tieBreak });
      // Dropping the losers now and then only keeps the list short.
      if (hits.length > 2 * k + 16) bound = hits.sort(nearestFirst).splice(k)[0].distance;
    }
    return hits.sort(nearestFirst).slice(0, k);
  }
}
