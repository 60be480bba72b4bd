// Random queries, aimed at the items and at the exact borders of their answers.
import { query, type Query } from './answers.js';
import { widen } from './items.js';
import { SHAPES, VERTEX_SHAPES, structuresFor } from './matrix.js';
import type { Options, Oracle } from './oracle.js';
import { times, type Random } from './random.js';
import { randomItem, randomRotation, type Terrain } from './scenes.js';

const LARGEST_COORDINATE = 1e18;
/** A pile of more would keep the oracle too long. */
const MOST_WITH_CONTACTS = 250;
const MASKS = [1, 2, 3, 4, ~1, 1 << 31, 0x8000_0000, 0xffff_ffff, 8, 0];
const FILTERS = [(id) => id % 2 === 0, (id) => id % 7 !== 3, (id) => id % 53 === 5, () => false];
const REFINERS = [
  (id, distance) => (id % 3 ? distance * (1 + (id % 5) / 8) : Infinity),
  (id, distance) => Math.ceil(distance / 16) * 16 - (id % 4 ? 0 : 100),
  (id, distance) => (id % 41 ? Infinity : distance),
];

export const clampCoordinate = (x: number) => Math.max(-LARGEST_COORDINATE, Math.min(x, LARGEST_COORDINATE));

export class Questioner {
  private readonly ids: number[];

  constructor(
    private readonly random: Random,
    private readonly land: Terrain,
    private readonly oracle: Oracle,
    /** Whether the oracle is a scan, which has a distance for every two shapes. */
    private readonly isByScan = false,
  ) {
    this.ids = oracle.ids();
  }

  draw(call: string): Query {
    return this[call]();
  }

  nearest() {
    const point = this.point();
    const options = this.single({ maxDistance: () => this.reach(point), sorted: this.flag });
    return query('nearest', [point, this.count()], { ...options, ...this.forScan({ normals: () => true }) });
  }

  closest() {
    const point = this.point();
    return query('closest', [point], this.single({ maxDistance: () => this.reach(point) }));
  }

  withinRadius() {
    const point = this.point();
    return query('withinRadius', [point, this.reach(point)], {
      ...this.region(),
      ...(this.random.chance(0.4) && { distances: this.flag(), sorted: this.flag() }),
    });
  }

  withinBox() {
    const a = this.point();
    const b = this.random.chance(0.5) ? this.point() : this.beside(a);
    const side = (choose, open: number) =>
      a.map((x, i) => (this.random.chance(0.1) ? open : choose(x, b[i])));
    return query('withinBox', [side(Math.min, -Infinity), side(Math.max, Infinity)], this.region());
  }

  withinOrientedBox() {
    const { random, land } = this;
    const scale = random.pick([1, 1, 4, 30]);
    const halfSize = times(land.dims, () => clampCoordinate(land.size() * random.pick([scale, scale, 1, 0])));
    const length = random.pick([1, 1, 1, 1e-200, 1e200]);
    const rotation = randomRotation(random, land.dims).map((x) => x * length);
    return query('withinOrientedBox', [this.point(), halfSize, rotation], this.region());
  }

  withinPlanes() {
    const { axes } = this.oracle.format;
    const inside = this.point();
    const planes = times(this.random.pick([0, 1, 2, 3, 4, 5, 6, 6, 9, 40]), () => {
      const [direction, through] = [this.direction(), this.point()];
      const facing = direction.reduce((sum, n, axis) => sum + n * (inside[axis] - through[axis]), 0);
      const scale = this.random.pick([1, 1, 1, 3, 1e-12, 1e12]) * (facing < 0 ? -1 : 1);
      const normal = direction.map((n) => n * scale);
      const constant = -normal.reduce((sum, n, axis) => sum + n * through[axis], 0);
      const world = axes === 'xy' ? [...normal, this.random.int(-1, 1) * scale] : widen(axes, normal, 0);
      return [...world, constant];
    });
    return query('withinPlanes', [planes.flat()], this.region());
  }

  raycast() {
    const origin = this.point();
    const aimed = this.point().map((x, axis) => x - origin[axis]);
    const direction =
      aimed.some(Boolean) && this.random.chance(0.6) ? aimed.map((x) => x / 2) : this.direction();
    const thick = this.oracle.format.shape === 'point' || this.random.chance(0.3);
    const base = thick ? { radius: this.land.size() } : {};
    const maxDistance = () => this.among(this.oracle.raycast(origin, direction, base).distances);
    return query('raycast', [origin, direction], {
      ...base,
      ...this.single({ maxDistance, limit: this.count, refine: this.refine, sorted: this.flag }),
      ...this.forScan({ normals: () => true }),
    });
  }

  sweep() {
    const from = this.point();
    const to = this.random.pick([from, this.beside(from), this.point(), this.point()]);
    const base =
      this.oracle.format.shape === 'point' || this.random.chance(0.8) ? { radius: this.land.size() } : {};
    const maxDistance = () => this.among(this.oracle.sweep(from, to, base).distances);
    return query('sweep', [from, to], {
      ...base,
      ...(this.random.chance(0.5) && { normals: true }),
      ...this.single({ maxDistance, limit: this.count, refine: this.refine, sorted: this.flag }),
    });
  }

  pairs() {
    const options = this.some({ mask: this.mask, between: this.between, sorted: this.flag });
    if (this.random.chance(0.4)) options.against = this.otherIndex();
    const shapes = [this.oracle.format.shape, (options.against ?? this.oracle).format.shape];
    const onlyTouch =
      !this.isByScan && shapes.includes('oriented-box') && shapes.every((shape) => shape.endsWith('box'));
    if (shapes.every((shape) => shape === 'point') || (!onlyTouch && this.random.chance(0.5)))
      options.distance = this.spacing();
    if (this.ids.length < MOST_WITH_CONTACTS && this.random.chance(0.4)) options.contacts = true;
    return query('pairs', [], options);
  }

  neighbors() {
    const [k, options] = this.batch();
    return query('neighbors', [k], { ...options, ...this.some({ between: this.between }) });
  }

  neighborSums() {
    const { random, ids } = this;
    const { axes, shape } = this.oracle.format;
    const options = this.some({ mask: this.mask, between: this.between });
    if (shape === 'point' || random.chance(0.5)) options.distance = clampCoordinate(this.spacing());
    if (random.chance(0.5)) options.pulls = true;
    if (random.chance(0.5)) return query('neighborSums', [], options);
    const scale = random.pick([1, 1, 300, 1e-12, 1e30]);
    const valueOf = (id) => times(this.land.dims, () => (this.oracle.has(id) ? scale * random.bell() : NaN));
    const values = times((ids.at(-1) ?? -1) + random.int(1, 3), (id) => widen(axes, valueOf(id))).flat();
    return query('neighborSums', [], { ...options, values });
  }

  nearestEach() {
    const points = this.points();
    const [k, { maxDistance }] = this.batch();
    const options = this.each(points, { sorted: this.flag });
    if (maxDistance !== undefined)
      options.maxDistance = this.perRow(points, () => this.random.pick([maxDistance, this.land.size()]));
    return query('nearestEach', [this.flat(points), k], options);
  }

  withinRadiusEach() {
    const points = this.points();
    const radius = this.perRow(points, (point) => this.among(this.oracle.nearest(point, 30).distances));
    const options = this.each(points, { sorted: this.flag, limit: this.count });
    if (this.random.chance(0.4)) Object.assign(options, { distances: this.flag(), sorted: this.flag() });
    return query('withinRadiusEach', [this.flat(points), radius], options);
  }

  sweepEach() {
    const from = this.points(9);
    const to = from.map((point) => this.random.pick([point, this.beside(point), this.point()]));
    const maxDistance = () => this.perRow(from, () => 20 * this.land.size());
    const options = this.each(from, {
      maxDistance,
      limit: this.count,
      normals: () => true,
      sorted: this.flag,
    });
    if (this.oracle.format.shape === 'point' || this.random.chance(0.8))
      options.radius = this.perRow(from, this.land.size);
    return query('sweepEach', [this.flat(from), this.flat(to)], options);
  }

  /** More than 32 make several parts under tiny limits. */
  private points(many = 40) {
    return times(this.random.pick([0, 1, 3, 4, 7, many]), () => this.point());
  }

  private flat(points: number[][]) {
    return points.flatMap((point) => widen(this.oracle.format.axes, point));
  }

  private perRow(points: number[][], make: (point: number[]) => number) {
    return points.length > 0 && this.random.chance(0.5) ? points.map(make) : make(this.point());
  }

  private each(points: number[][], others: Record<string, () => unknown>) {
    return this.some({
      mask: () => this.perRow(points, this.mask),
      exclude: () => this.perRow(points, this.exclude),
      ...others,
    });
  }

  /** Smaller than this one or larger, with items on and around its own. */
  private otherIndex() {
    const { random, land } = this;
    const { axes } = this.oracle.format;
    const count = random.pick([0, 1, 5, 33, 100, Math.min(this.ids.length + 9, MOST_WITH_CONTACTS)]);
    const items = times(count, () => ({ ...randomItem(random, land), centre: this.point() }));
    const layout = this.isByScan ? {} : random.pick([{}, { layout: 'planar' }, { stride: 5, offset: 1 }]);
    return {
      format: {
        axes,
        shape: random.pick(this.isByScan ? [...SHAPES, ...VERTEX_SHAPES] : SHAPES),
        structure: random.pick(structuresFor(axes)),
        ...layout,
      },
      items,
    };
  }

  private batch(): [number, Options] {
    const options = this.some({ mask: this.mask, maxDistance: () => this.spacing() });
    const modest = this.ids.length < 150 || (options.maxDistance !== undefined && this.ids.length < 700);
    const k =
      modest && this.random.chance(0.5) ? this.count() : this.random.pick([0, 1, 1, 2, 4, 5, 8, 9, 17, 33]);
    return [k, options];
  }

  private point() {
    const place = this.land.place();
    if (this.random.chance(0.1))
      return place.map((x) => clampCoordinate(x * this.random.magnitude(0, 6) + 1));
    if (this.ids.length === 0 || this.random.chance(0.4)) return place;
    const { centre, lo, hi } = this.oracle.body(this.random.pick(this.ids));
    const onItem = this.random.pick([centre, lo, hi]).map(clampCoordinate);
    return this.random.chance(0.6) ? onItem : this.beside(onItem);
  }

  private beside(point: number[]) {
    return point.map((x) => clampCoordinate(x + this.random.int(-4, 4) * this.land.size()));
  }

  private direction() {
    const component = this.random.pick([
      () => this.random.bell(),
      () => this.random.pick([-1, -0, 0, 1]),
      () => this.random.pick([-2, 1e-7, -1e-20, 0.5, 0]),
    ]);
    const direction = times(this.land.dims, component);
    if (!direction.some(Boolean)) direction[0] = 1;
    return direction;
  }

  /** Usually the exact distance of some item, so that the border is always in play. */
  private reach(point: number[]) {
    if (this.random.chance(0.2)) return this.random.pick([0, this.land.size(), Infinity]);
    return this.among(this.oracle.nearest(point, this.random.pick([3, 30, 300, Infinity])).distances);
  }

  /** Usually the exact distance between two close items. */
  private spacing() {
    if (
      this.ids.length === 0 ||
      (this.oracle.format.shape === 'oriented-box' && !this.isByScan) ||
      this.random.chance(0.3)
    )
      return this.land.size();
    const [row] = this.oracle.neighborRows([this.random.pick(this.ids)], 3);
    return this.among(row.map((hit) => hit.distance));
  }

  private among(distances: ArrayLike<number>) {
    return distances[this.random.int(0, distances.length - 1)] ?? this.land.size();
  }

  private readonly count = () => {
    const size = this.ids.length;
    const nearPowerOfTwo = (1 << this.random.int(1, 10)) + this.random.int(-1, 1);
    const nearSize = Math.max(0, size + this.random.int(-1, 1));
    const small = this.random.int(0, 12);
    return this.random.pick([1, small, small, nearPowerOfTwo, nearPowerOfTwo, size >> 2, nearSize, Infinity]);
  };

  private readonly flag = () => this.random.chance(0.2);
  private readonly refine = () => this.random.pick(REFINERS);
  private readonly mask = () => this.random.pick(MASKS);
  private readonly exclude = () =>
    this.random.pick([-1, this.random.pick(this.ids) ?? -1, this.ids[0] ?? -1]);
  private readonly between = () => [this.mask(), this.mask()];

  private region() {
    return this.single({ sorted: this.flag, limit: this.count });
  }

  private single(others: Record<string, () => unknown>) {
    return this.some({
      mask: this.mask,
      exclude: this.exclude,
      filter: () => this.random.pick(FILTERS),
      ...others,
    });
  }

  private forScan(makers: Record<string, () => unknown>) {
    return this.isByScan ? this.some(makers) : {};
  }

  /** Leaves most options out, since the fast paths are the ones without them. */
  private some(makers: Record<string, () => unknown>): Options {
    const chosen = Object.entries(makers).filter(() => this.random.chance(0.27));
    return Object.fromEntries(chosen.map(([name, make]) => [name, make()]));
  }
}
