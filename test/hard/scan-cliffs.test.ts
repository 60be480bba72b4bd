/** Inputs on which a scan, or a query with a filter, could do far more work than it must. Work is counted, never timed. */
import { load } from 'nearfield';
import { describe, expect, it, vi } from 'vitest';
import { Stat } from '../../assembly/protocol.js';
import { BACKENDS } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';
import { spread } from '../support/spread.js';

const COUNT = 40_000;
const SIDE = 200;
const MIDDLE = [SIDE / 2, SIDE / 2];

const blockOf = (index) => index[Object.getOwnPropertySymbols(index)[0]].block;

/** What the last query cost a scan beyond its quick pass: the items that it copied. */
const stepsOf = (index) => blockOf(index).statistic(Stat.Steps);

/** The `k` of these ids whose centres are nearest. */
function nearestOf({ positions }, ids: number[], [x, y]: number[], k: number) {
  const distance = (id: number) => Math.hypot(positions[2 * id] - x, positions[2 * id + 1] - y);
  return ids.toSorted((a, b) => distance(a) - distance(b)).slice(0, k);
}

describe.each(spread(BACKENDS, 0, 2))('on %s', async (backend) => {
  const spatial = await load({ backend });

  function scattered(options = {}) {
    const random = new Random(5);
    const index = spatial.createIndex({ capacity: COUNT, structure: 'brute-force', ...options });
    index.positions.set(times(2 * index.capacity, () => random.real(0, SIDE)));
    index.build(index.capacity);
    return index;
  }

  it('does not widen the search for the size of an absent id', () => {
    const index = scattered({ shape: 'sphere' });
    index.remove(7);
    index.radii[7] = 1e9;
    index.update();
    expect(index.withinRadius(MIDDLE, 2).count).toBeGreaterThan(0);
    expect(stepsOf(index)).toBeLessThan(100);
  });

  it.each([1, 8, 24])('finds the %d nearest with little copying when ids draw steadily nearer', (k) => {
    const index = scattered();
    index.buildFrom(range(COUNT).flatMap((id) => [id % SIDE, Math.floor(id / SIDE)]));
    const place = [SIDE - 10.317, SIDE - 1.571];
    expect([...index.nearest(place, k)]).toEqual(nearestOf(index, range(COUNT), place, k));
    expect(stepsOf(index)).toBeLessThan(COUNT / 8);
  });

  it.each([
    ['scattered', range(500).map((i) => 397 * i)],
    ['high', range(500).map((i) => 199_000 + i)],
  ])('reads only the ids that are present when they are few and %s', (_, ids) => {
    const index = scattered({ capacity: 200_000 });
    index.build(ids.slice(1));
    index.update();
    index.insert(ids[0]);
    expect([index.closest(MIDDLE)]).toEqual(nearestOf(index, ids, MIDDLE, 1));
    expect(stepsOf(index)).toBeLessThan(ids.length / 2);
    expect(index.stats().tested).toBe(ids.length);
  });

  describe.each(['sphere', 'box'])('a huge %s', (shape) => {
    it.each([
      ['update()', (index) => index.update()],
      ['update(id)', (index) => index.update(7)],
    ])('that grew before %s does not widen the search for the others', (_, update) => {
      const index = scattered({ shape });
      const sizes = index.radii ?? index.halfSizes;
      const each = sizes.length / COUNT;
      sizes.fill(0.1);
      index.update();
      index.closest(MIDDLE);
      sizes.fill(1000, 7 * each, 8 * each);
      update(index);
      expect([...index.withinRadius(MIDDLE, 2)]).toContain(7);
      expect(stepsOf(index)).toBeLessThan(100);
    });
  });

  it.each([
    [10, 1],
    [10, 100],
    [400, 100],
    [4000, 100],
  ])('makes one pass for a mask that %d items have, with k = %d', (count, k) => {
    const index = scattered();
    const ids = range(count).map((i) => i * (COUNT / count));
    for (const id of ids) index.layers[id] = 2;
    index.update();
    expect([...index.nearest(MIDDLE, k, { mask: 2 })]).toEqual(nearestOf(index, ids, MIDDLE, k));
    expect(index.stats().tested).toBeLessThanOrEqual(COUNT);
    expect(stepsOf(index)).toBeLessThanOrEqual(count);
  });

  describe.each(['brute-force', 'grid'])('a filter on %s', (structure) => {
    /** Runs a query, and counts the calls of its filter and the candidates that the kernel sorted for it. */
    function costOf(index, k: number, accepts: (id: number) => boolean) {
      const block = blockOf(index);
      const ask = vi.fn(block.exports.ask);
      const filter = vi.fn(accepts);
      block.exports = { ...block.exports, ask };
      const found = [...index.nearest(MIDDLE, k, { filter })];
      expect(found).toEqual(nearestOf(index, range(COUNT).filter(accepts), MIDDLE, k));
      return {
        asked: filter.mock.calls.length,
        sorted: ask.mock.results.reduce((sum, it) => sum + it.value, 0),
      };
    }

    it.each([0, 1, 10])('that accepts %d items does not have the others sorted', (count) => {
      const { asked, sorted } = costOf(
        scattered({ structure }),
        10,
        (id) => id % 4000 === 9 && id < 4000 * count,
      );
      expect(asked).toBe(COUNT);
      expect(sorted).toBeLessThan(COUNT / 8);
    });

    it.each([Infinity, 2000])(
      'that is rare is asked once about each item it may see within %d',
      (maxDistance) => {
        const index = scattered({ structure });
        // The first and last of words of 32 ids, and the very last.
        const accepted = [0, 31, 32, 63, COUNT - 2];
        index.remove(COUNT - 1);
        index.layers[64] = 2;
        index.update(64);
        const asked: number[] = [];
        const filter = (id: number) => asked.push(id) > 0 && accepted.includes(id);
        const found = [...index.nearest(MIDDLE, 10, { filter, maxDistance, mask: 1, exclude: 95 })];
        expect(found).toEqual(nearestOf(index, accepted, MIDDLE, 10));
        expect(asked.sort((a, b) => a - b)).toEqual(range(COUNT - 1).filter((id) => id !== 64 && id !== 95));
      },
    );

    it('that moves what it accepts does not have it listed twice', () => {
      const index = scattered({ structure });
      const nearest = index.closest(MIDDLE);
      function filter(id: number) {
        if (id === nearest) index.positions[2 * id] = 0;
        return id === nearest;
      }
      expect([...index.nearest(MIDDLE, 2, { filter })]).toEqual([nearest]);
    });

    it('that rejects only what is near is not asked about all that is far', () => {
      const index = scattered({ structure });
      const near = new Set(nearestOf(index, range(COUNT), MIDDLE, 3000));
      expect(costOf(index, 10, (id) => !near.has(id)).asked).toBeLessThan(3100);
    });
  });
});
