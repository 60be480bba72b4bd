// The result classes, their accessors, and `out`.
import type { Hits, Neighborhoods, Pairs, Spatial } from 'nearfield';
import type { Host, Report } from '../report.js';

export function readResults({ library }: Host, spatial: Spatial, report: Report): void {
  const index = spatial.createIndex({ capacity: 4, shape: 'sphere' });
  index.radii.fill(1);
  index.buildFrom([0, 0, 2, 0, 7, 0, 9, 0]);

  const hits: Hits = new library.Hits();
  const pairs: Pairs = new library.Pairs();
  const rows: Neighborhoods = new library.Neighborhoods();
  report.answer('new results', [
    hits.count,
    hits.ids,
    hits.distances,
    pairs.count,
    pairs.ids,
    rows.count,
    rows.ids,
  ]);

  const kept = index.nearest([5, 0], 3);
  const fillers: Record<string, () => Hits> = {
    nearest: () => index.nearest([12, 0], 2, { out: hits }),
    withinRadius: () => index.withinRadius([5, 0], 3, { out: hits }),
    withinBox: () => index.withinBox([2, 0], [6, 1], { out: hits }),
    withinPlanes: () => index.withinPlanes(new Float32Array([1, 0, 0, -5]), { out: hits }),
    raycast: () => index.raycast({ x: -5, y: 0 }, { x: 1, y: 0 }, { out: hits }),
  };
  for (const [call, fill] of Object.entries(fillers)) {
    report.check(`${call} returns its out`, fill() === hits);
    report.answer(`Hits of ${call}`, [hits.count, hits.ids, hits.distances, [...hits], hits.id(1)]);
  }
  report.answer('Hits.distance', [hits.distance(0), hits.distance(3)]);

  report.check('pairs returns its out', index.pairs({ out: pairs }) === pairs);
  report.answer('Pairs', [pairs.count, pairs.ids, pairs.a(1), pairs.b(1)]);

  const read = () => [
    rows.count,
    rows.offsets,
    rows.ids,
    rows.distances,
    rows.offset(1),
    rows.id(2),
    rows.distance(2),
  ];
  report.check('neighbors returns its out', index.neighbors(2, { out: rows }) === rows);
  report.answer('Neighborhoods of neighbors', read());
  report.check('nearestEach returns its out', index.nearestEach([4, 0, 20, 0], 2, { out: rows }) === rows);
  report.answer('Neighborhoods of nearestEach', read());

  const filter = (id: number) => index.closest([0, 0], { exclude: id }) === 0;
  report.answer('a filter that runs queries', index.nearest([0, 0], 2, { filter }).ids);

  report.check(
    'results are of the exported classes',
    kept instanceof library.Hits &&
      index.pairs() instanceof library.Pairs &&
      index.neighbors(1) instanceof library.Neighborhoods,
  );
  index[Symbol.dispose]();
  report.answer('a result after later calls', [kept.ids, kept.distances]);
}
