// Capsules, triangles and turned boxes give the same bits on every structure, build and number of threads, whatever has gone before.
import { describe, expect, it } from 'vitest';
import { everyBuild, released } from '../support/backends.js';
import { exam } from '../support/answers.js';
import { withHelpers } from '../support/helpers.js';
import { createIndex, dimsOf, indexOf, loadOf, write } from '../support/items.js';
import { LEVEL_FORMATS, levelQuestions, stretched } from '../support/levels.js';
import { nameOf, structuresFor, variantsFor } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { scanOracle } from '../support/scan-oracle.js';
import { TERRAINS, randomItem, randomItems, terrain } from '../support/scenes.js';

const builds = Object.entries({ ...everyBuild, 'tiny, with helpers': withHelpers('tiny-simd', 2) });

describe.each(LEVEL_FORMATS)('$shape items in $axes', (format) => {
  const turn = LEVEL_FORMATS.indexOf(format);

  it.each(TERRAINS)('on %s terrain', (name) => {
    const seed = 100 * turn + TERRAINS.indexOf(name);
    const random = new Random(seed);
    const land = terrain(name, random, dimsOf(format.axes));
    const items = randomItems(random, land, 131);
    const oracle = scanOracle(released.simd, format, items);
    const assertAnswers = exam(oracle, levelQuestions(random, land, oracle));
    variantsFor(format.axes).forEach((variant, i) => {
      if ((seed + i) % 2) return;
      const [label, spatial] = builds[(seed + (i >> 1)) % builds.length];
      const index = indexOf(spatial, { ...format, ...variant }, items);
      assertAnswers(index, `${label}, ${nameOf(variant)}:`);
      expect(index.stats().size).toBe(items.length);
      index.dispose();
    });
  });

  it.each(['uniform', 'lattice', 'distant'])(
    'that are long and diagonal, on %s terrain, once the tree has strips',
    (name) => {
      const random = new Random(turn);
      const land = terrain(name, random, dimsOf(format.axes));
      const items = randomItems(random, land, 160).map(stretched(name === 'uniform' ? 1500 : 20));
      const oracle = scanOracle(released.simd, format, items);
      const assertAnswers = exam(oracle, levelQuestions(random, land, oracle));
      builds.forEach(([label, spatial], i) => {
        const index = indexOf(
          spatial,
          { ...format, structure: i % 2 ? 'bvh' : 'kd-tree', leafSize: 3 },
          items,
        );
        const costs = times(3, () =>
          items.reduce((sum, { centre }) => (index.withinRadius(centre, 0), sum + index.stats().tested), 0),
        );
        // The last round has had strips throughout.
        if (name === 'uniform') expect(costs[2]).toBeLessThan(costs[0]);
        assertAnswers(index, `${label}:`);
        index.dispose();
      });
    },
  );

  it('after updates, insertions, removals, growth and saving', () => {
    const random = new Random(turn);
    const land = terrain('uniform', random, dimsOf(format.axes));
    const [before, items] = [randomItems(random, land, 60), randomItems(random, land, 150)];
    const oracle = scanOracle(released.simd, format, items);
    for (const id of [7, 100]) oracle.remove(id);
    const assertAnswers = exam(oracle, levelQuestions(random, land, oracle));

    structuresFor(format.axes).forEach((structure, i) => {
      const [label, spatial] = builds[(turn + i) % (builds.length - 1)];
      const index = indexOf(spatial, { ...format, structure }, before);
      for (const id of range(60)) write(index, format, id, id < 30 ? items[id] : randomItem(random, land));
      index.update();
      index.reserve(150);
      for (const id of range(150).slice(30)) {
        write(index, format, id, items[id]);
        index.insert(id);
      }
      for (const id of [7, 100]) index.remove(id);
      const restored = spatial.restore(index.save());
      loadOf.set(restored, spatial);
      // No query sees this.
      write(index, format, 3, randomItem(random, land));
      assertAnswers(index, `${label}, ${structure}:`);
      assertAnswers(restored, `${label}, ${structure}, restored:`);
      expect(restored.stats().size).toBe(148);
    });
  });

  it('with sparse ids', () => {
    const random = new Random(turn);
    const land = terrain('lattice', random, dimsOf(format.axes));
    const items = randomItems(random, land, 400);
    const ids = range(400).filter((id) => id % 13 === 5);
    const oracle = scanOracle(released.simd, format, items);
    for (const id of range(400)) if (!ids.includes(id)) oracle.remove(id);
    const index = createIndex(everyBuild['checked simd'], { ...format, capacity: 400 });
    (index.vertices ?? index.positions).fill(NaN);
    for (const id of ids) write(index, format, id, items[id]);
    index.build(ids);
    exam(oracle, levelQuestions(random, land, oracle))(index);
  });
});
