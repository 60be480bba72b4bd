// Lists of questions, and sums.
import type { Neighborhoods, NeighborSums } from 'nearfield';
import type { Host, Report } from '../report.js';
import { COUNT, numbers, type World } from './worlds.js';

const ROWS = 5;

export function askInBatches({ library }: Host, world: World, report: Report): void {
  const { index, shape, width, format, variant } = world;
  const answer = (step: string, value: unknown): void => report.answer(`${format}: ${step}`, value, variant);
  const read = (rows: Neighborhoods): unknown => [rows.offsets, rows.ids, rows.distances, rows.normals];
  const [from, to] = [numbers(ROWS * width, 43), Float32Array.from(numbers(ROWS * width, 47))];
  const reaches = [4, 9, 0, 15, 30];
  const selection = { mask: Uint32Array.of(1, 2, 3, 1, 2), exclude: [-1, 1, 2, 3, 4] };

  answer(
    'nearestEach',
    read(index.nearestEach(from, 3, { ...selection, maxDistance: reaches, sorted: true })),
  );
  answer('withinRadiusEach', read(index.withinRadiusEach(from, reaches, { ...selection, limit: 6 })));
  const quick = index.withinRadiusEach(from, 12, { sorted: false, distances: false });
  answer('unsorted withinRadiusEach', [quick.offsets, quick.distances]);
  report.sameOnEveryBackend(`${format}: unsorted withinRadiusEach`, quick.ids, variant);
  const sweeping = { ...selection, radius: reaches, maxDistance: 30, limit: 4, normals: true };
  answer('sweepEach', read(index.sweepEach(from, to, sweeping)));

  if (shape !== 'point' && shape !== 'sphere') return;
  const out: NeighborSums = new library.NeighborSums();
  const sums = index.neighborSums({ distance: 7, pulls: true, values: numbers(COUNT * width, 53), out });
  report.check('neighborSums returns its out', sums === out);
  answer('neighborSums', [sums.count, sums.counts, sums.pushes, sums.pulls, sums.totals]);
  const some = index.neighborSums({ distance: 9, mask: 3, between: [1, 2] });
  answer('neighborSums with between', [some.counts, some.pushes, some.pulls, some.totals]);
}
