// The class of each error that the manual lists. `as never` marks a mistake that the types catch too.
import type { Spatial } from 'nearfield';
import type { Host, Report } from '../report.js';

function classThrownBy(action: () => unknown): string {
  try {
    action();
    return 'nothing';
  } catch (error) {
    return [TypeError, RangeError].find((kind) => error instanceof kind)?.name ?? String(error);
  }
}

export function makeMistakes({ library }: Host, spatial: Spatial, report: Report): void {
  const index = spatial.createIndex({ capacity: 4 });
  index.buildFrom([0, 0, 1, 1, 2, 2]);
  const ground = spatial.createIndex({ capacity: 2, axes: 'xz', shape: 'sphere', layout: 'planar' });
  const here = [0, 0];

  function insertAt(x: number): void {
    index.positions[6] = x;
    index.insert(3);
  }

  const mistakes: Record<string, () => unknown> = {
    'no capacity': () => spatial.createIndex({} as never),
    'too large a capacity': () => spatial.createIndex({ capacity: 8_388_609 }),
    'an index over 2 GiB': () => spatial.createIndex({ capacity: 8_388_608, stride: 64 }),
    'an unknown creation option': () => spatial.createIndex({ capacity: 1, colour: 'red' } as never),
    "another structure's option": () =>
      spatial.createIndex({ capacity: 1, structure: 'bvh', cellSize: 1 } as never),
    'a stride on a planar layout': () =>
      spatial.createIndex({ capacity: 1, layout: 'planar', stride: 4 } as never),
    'reserving too much': () => index.reserve(8_388_609),
    'a NaN coordinate': () => insertAt(NaN),
    'an infinite coordinate': () => insertAt(Infinity),
    'a coordinate over 1e18': () => insertAt(2e18),
    'a negative size': () => (ground.radii.fill(-1), ground.build(2)),
    'a negative id': () => index.insert(-1),
    'a fractional id': () => index.remove(0.5),
    'an id past capacity': () => index.build([0, 4]),
    'a count past capacity': () => index.build(5),
    'update of an absent id': () => index.update(3),
    'update of undefined': () => index.update(undefined as never),
    'building from half a point': () => index.buildFrom([1, 2, 3]),
    'a NaN point': () => index.closest([NaN, 0]),
    'a point over 1e18': () => index.closest([2e18, 0]),
    'a point with too few numbers': () => index.closest([1]),
    'a point without an indexed axis': () => ground.closest({ x: 1, y: 1 }),
    'a negative k': () => index.nearest(here, -1),
    'a fractional k': () => index.neighbors(1.5),
    'a NaN mask': () => index.nearest(here, 1, { mask: NaN }),
    'a negative limit': () => index.withinRadius(here, 1, { limit: -1 }),
    'a fractional limit': () => index.withinBox(here, here, { limit: 0.5 }),
    'a negative radius': () => index.withinRadius(here, -1),
    'a negative maxDistance': () => index.closest(here, { maxDistance: -1 }),
    'a negative distance': () => index.pairs({ distance: -1 }),
    'min above max': () => index.withinBox([1, 0], here),
    'over 4,096 planes': () => index.withinPlanes(new Float32Array(4 * 4097)),
    'a tilted plane in xz': () => ground.withinPlanes([1, 1, 0, 0]),
    'a zero direction': () => index.raycast(here, [0, 0], { radius: 1 }),
    'a direction out of the plane': () => index.raycast(here, [1, 0, 1], { radius: 1 }),
    'a ray among points with no radius': () => index.raycast(here, [1, 0]),
    'pairs of points with no distance': () => index.pairs(),
    'a list with half a point': () => index.nearestEach([1, 2, 3], 1),
    'the positions of another layout': () => index.nearestEach(ground.positions, 1),
    'filter on pairs': () => index.pairs({ distance: 1, filter: () => true } as never),
    'exclude on neighbors': () => index.neighbors(1, { exclude: 0 } as never),
    'a filter that changes the index': () => index.closest(here, { filter: (id) => index.remove(id) }),
  };
  for (const [mistake, action] of Object.entries(mistakes)) {
    report.answer(`refusing ${mistake}`, classThrownBy(action));
    report.answer('the items after a refusal', index.nearest(here, 4).ids, mistake);
  }

  const out = index.nearest(here, 3, { out: new library.Hits() });
  report.answer('out after a refusal', [classThrownBy(() => index.nearest(here, -1, { out })), out.count]);

  index.dispose();
  const calls = [() => index.closest(here), () => index.build(0), () => index.stats(), () => index.dispose()];
  report.answer('calls after dispose', calls.map(classThrownBy));
}
