import { describe, expect, it } from 'vitest';
import { ask, describeQuery, judge } from '../support/answers.js';
import { released } from '../support/backends.js';
import { indexOf } from '../support/items.js';
import { BACKENDS, cross, GRIDS, nameOf, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { spread } from '../support/spread.js';
import { LARGE_SCENES } from './large-scenes.js';

/** A quadtree halves about 66 times from an outlier at 1e17 down to items a thousandth apart. */
const DEEPEST = 72;

/** However cheap a query is, asking it this often must make 'auto' build a structure. */
const MOST_SCANS = 100;

/** Filling arrays item by item would take longer than the builds under test. */
function copyOf(original, spatial, options: object) {
  const index = spatial.createIndex({ capacity: original.capacity, ...options });
  for (const array of ['positions', 'radii', 'halfSizes', 'layers']) index[array]?.set(original[array]);
  index.build(original.size);
  return index;
}

function askUntilBuilt(index, question) {
  for (let asked = 0; asked < MOST_SCANS && index.stats().structure === 'brute-force'; asked++)
    ask(index, question);
}

describe.each(spread(Object.keys(LARGE_SCENES), 0, 2))('%s', (name) => {
  const { axes = 'xy', gridOptions, items: makeItems, probes } = LARGE_SCENES[name];
  const structures = gridOptions ? GRIDS : structuresFor(axes);
  const turn = Object.keys(LARGE_SCENES).indexOf(name);
  // Costs are measured on simd, so a quick run thins out only the other backends.
  const runs = [
    ...cross({ structure: structures, backend: ['simd'] }),
    ...spread(cross({ structure: structures, backend: BACKENDS.slice(1) }), turn, 7),
  ];

  it.each(spread(SHAPES, turn))('is exact at a bounded cost, as %s items', (shape) => {
    const items = makeItems(new Random(1));
    const format = { axes, shape };
    const oracle = new Oracle(format, items);
    const judges = probes.map(([, question]) => judge(oracle, question));
    const original = indexOf(released.simd, { ...format, structure: 'brute-force' }, items);

    function probe(index, label: string, { measured = true, mayScan = false } = {}) {
      probes.forEach(([share, question], i) => {
        judges[i](ask(index, question), label);
        if (!measured) return;
        const { tested, structure } = index.stats();
        if (mayScan && structure === 'brute-force') return;
        expect
          .soft(tested, `${label} as ${structure}: ${describeQuery(question)}`)
          .toBeLessThanOrEqual(share * items.length);
      });
      const { depth, nodes } = index.stats();
      expect.soft(depth, `depth of ${label}`).toBeLessThanOrEqual(DEEPEST);
      expect.soft(nodes, `nodes of ${label}`).toBeLessThanOrEqual(4 * items.length + 4096);
      index.dispose();
    }

    for (const { structure, backend } of runs) {
      const index = copyOf(original, released[backend], { ...format, structure, ...gridOptions });
      const mayScan = structure === 'auto' || structure === 'brute-force';
      probe(index, nameOf({ structure, backend }), { measured: backend === 'simd', mayScan });
    }

    // A new 'auto' scans, which no share bounds. What it then builds depends on the queries that it has seen.
    for (const [, question] of gridOptions ? [] : [probes[0], probes.at(-1)]) {
      const label = `auto after ${question.call}`;
      const index = copyOf(original, released.simd, format);
      askUntilBuilt(index, question);
      expect.soft(index.stats().structure, label).not.toBe('brute-force');
      probe(index, label);
    }
    original.dispose();
  });
});
