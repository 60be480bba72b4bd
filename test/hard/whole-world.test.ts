// `neighbors` and `pairs` on the hard scenes, where a lost bound costs n² and not just n.
import { describe, expect, it } from 'vitest';
import { built } from '../support/fixtures.js';
import { GRIDS, partitionsFor, UNTURNED_SHAPES } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Random, times } from '../support/random.js';
import { spread } from '../support/spread.js';
import { LARGE_SCENES } from './large-scenes.js';

const MOST_ITEMS = 15_000;
const TESTS_PER_ITEM = 600;

/** Items of one pile are all pairs, so their number rightly is n². */
const scenes = Object.entries(LARGE_SCENES).filter(([name]) => name !== 'everything in one place');

function partnersOf({ ids }, id: number) {
  const partners = [];
  for (let at = ids.indexOf(id); at >= 0; at = ids.indexOf(id, at + 1)) partners.push(ids[at ^ 1]);
  return partners;
}

describe.each(spread(scenes, 0, 2))('%s', (name, { axes = 'xy', gridOptions, items: makeItems }) => {
  const shapes = spread(
    UNTURNED_SHAPES,
    scenes.findIndex(([other]) => other === name),
  );

  it.each(shapes)('has exact neighbours and pairs at a linear cost, as %s items', (shape) => {
    const random = new Random(1);
    // The odd one out of a scene is near its start or at its end.
    const all = makeItems(random);
    const items = [...all.slice(0, -1).slice(0, MOST_ITEMS), all.at(-1)];
    const sample = [500, items.length - 1, ...times(6, () => random.int(0, items.length - 1))];
    const oracle = new Oracle({ axes, shape }, items);
    const idsIn = (row) => row.map((hit) => hit.id);
    const rows = oracle.neighborRows(sample, 3);
    const { distance } = rows[2][0];
    const partners = oracle.neighborRows(sample, Infinity, { maxDistance: distance }).map(idsIn);
    for (const list of partners) list.sort((a, b) => a - b);

    const pairCounts = (gridOptions ? GRIDS : ['auto', ...partitionsFor(axes)]).map((structure) => {
      const index = built({ axes, shape, structure, ...gridOptions }, items);
      const expectCheap = (call: string, results: number) =>
        expect
          .soft(index.stats().tested, `${call} on ${structure}`)
          .toBeLessThan(TESTS_PER_ITEM * items.length + 10 * results);

      const { ids, offsets } = index.neighbors(3);
      expectCheap('neighbors', 0);
      expect(
        sample.map((id) => [...ids.subarray(offsets[id], offsets[id + 1])]),
        structure,
      ).toEqual(rows.map(idsIn));

      const pairs = index.pairs({ distance });
      expectCheap('pairs', pairs.count);
      expect(
        sample.map((id) => partnersOf(pairs, id).join()),
        structure,
      ).toEqual(partners.map(String));
      index.dispose();
      return pairs.count;
    });
    expect(new Set(pairCounts).size).toBe(1);
  });
});
