// The arrays, and every call that changes the items.
import type { Columns, Spatial } from 'nearfield';
import type { Report } from '../report.js';
import { hitsOf } from './queries.js';
import { centreOf, COUNT, type World } from './worlds.js';

export function changeItems(world: World, report: Report): void {
  const { index, format, variant } = world;
  function after(step: string, returned?: unknown): void {
    const everything = hitsOf(index.nearest(world.at(1, 2, 3), Infinity, { mask: 0x7f }));
    report.answer(`${format}: after ${step}`, [returned ?? [], index.size, index.ids(), everything], variant);
  }

  after('remove', [index.remove(4), index.remove(4), index.has(4), index.has(5), index.has(1e6)]);

  world.write(COUNT + 2, 200);
  index.insert(COUNT + 2);
  index.insert(4, 64);
  world.write(5, 201);
  index.insert(5);
  after('insert', index.layers[4]);

  world.write(6, 202);
  index.update(6);
  after('update(id)');

  for (const id of index.ids()) world.write(id, id + 300);
  index.update();
  after('update()');

  index.reserve(10);
  const unchanged = index.capacity;
  index.reserve(2 * COUNT);
  world.write(2 * COUNT - 1, 203);
  index.insert(2 * COUNT - 1);
  after('reserve', [unchanged, index.capacity]);

  index.build([30, 2, 17]);
  after('build(ids)', index.neighbors(1).offsets);
  index.build(new Int16Array([17, 30, 2]));
  after('build(ids)', index.neighbors(1).offsets);

  index.buildFrom([500, 501, 502, 503, 504].flatMap((seed) => centreOf(seed).slice(0, world.width)));
  after('buildFrom');

  index.clear();
  report.answer('after clear', [index.size, index.ids(), index.closest(world.at(0, 0, 0))], variant);
}

/** The annotations matter here: the options must narrow the types of the arrays. */
export function useArrays(spatial: Spatial, report: Report): void {
  const points = spatial.createIndex({ capacity: 2 });
  const absent: undefined[] = [points.columns, points.radii, points.halfSizes];
  report.answer('arrays by default', [points.positions, points.layers, points.size, points.capacity]);
  report.answer('arrays that points lack', absent);

  const radii: Float32Array = spatial.createIndex({ capacity: 2, shape: 'sphere' }).radii;
  const halfSizes: Float32Array = spatial.createIndex({ capacity: 2, shape: 'box', axes: 'xz' }).halfSizes;
  const octree = spatial.createIndex({ capacity: 2, structure: 'octree' });
  report.answer('lengths of radii, halfSizes, positions', [
    radii.length,
    halfSizes.length,
    octree.positions.length,
  ]);

  const planar = spatial.createIndex({ capacity: 2, layout: 'planar', axes: 'xyz' });
  planar.buildFrom(new Float64Array([1, 2, 3, 4, 5, 6]));
  const { x, y, z }: Columns<'xyz'> = planar.columns;
  const noZ: undefined = spatial.createIndex({ capacity: 2, layout: 'planar', axes: 'xy' }).columns.z;
  report.answer('planar arrays', [planar.positions, x, y, z, noZ]);

  const strided = spatial.createIndex({ capacity: 2, stride: 4, offset: 1 });
  const { positions } = strided;
  positions.fill(9);
  strided.buildFrom([1, 2, 3, 4]);
  spatial.createIndex({ capacity: 50_000 }).dispose();
  report.answer('strided positions', positions);
  report.check('positions stay the same object', strided.positions === positions);
  strided.reserve(3);
  report.check('reserve makes new arrays', strided.positions !== positions);
  positions.fill(7);
  report.answer('strided positions after reserve', [strided.positions, strided.layers]);

  const empty = spatial.createIndex({ capacity: 0 });
  report.answer('no capacity', [empty.capacity, empty.positions, empty.nearest([0, 0], 1).count]);
}
