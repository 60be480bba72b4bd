import { describe, expect, it } from 'vitest';
import { ask, describeQuery, judge } from '../support/answers.js';
import { released } from '../support/backends.js';
import { indexOf } from '../support/items.js';
import { BACKENDS, cross, GRIDS, nameOf, SHAPES, structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random } from '../support/random.js';
import { LARGE_SCENES } from './large-scenes.js';

/** A quadtree halves about 66 times from an outlier at 1e17 down to items a thousandth apart. */
const DEEPEST = 72;

/** Filling arrays item by item would take longer than the builds under test. */
function copyOf(original, spatial, options: object) {
  const index = spatial.createIndex({ capacity: original.capacity, ...options });
  for (const array of ['positions', 'radii', 'halfSizes', 'layers']) index[array]?.set(original[array]);
  index.build(original.size);
  return index;
}

describe.each(Object.keys(LARGE_SCENES))('%s', (name) => {
  const { axes = 'xy', gridOptions, items: makeItems, probes } = LARGE_SCENES[name];
  const structures = gridOptions ? GRIDS : structuresFor(axes);

  it.each(SHAPES)('is exact at a bounded cost, as %s items', (shape) => {
    const items = makeItems(new Random(1));
    const format = { axes, shape };
    const oracle = new Oracle(format, items);
    const judges = probes.map(([, question]) => judge(oracle, question));
    const original = indexOf(released.simd, { ...format, structure: 'brute-force' }, items);

    for (const { structure, backend } of cross({ structure: structures, backend: BACKENDS })) {
      const index = copyOf(original, released[backend], { ...format, structure, ...gridOptions });
      const label = nameOf({ structure, backend });
      probes.forEach(([share, question], i) => {
        judges[i](ask(index, question), label);
        if (backend !== 'simd') return;
        const { tested, structure: inUse } = index.stats();
        if (inUse === 'brute-force') return;
        expect.soft(tested, `${label} ${describeQuery(question)}`).toBeLessThanOrEqual(share * items.length);
      });
      const { depth, nodes } = index.stats();
      expect.soft(depth, `depth of ${label}`).toBeLessThanOrEqual(DEEPEST);
      expect.soft(nodes, `nodes of ${label}`).toBeLessThanOrEqual(4 * items.length + 4096);
      index.dispose();
    }
    original.dispose();
  });
});
