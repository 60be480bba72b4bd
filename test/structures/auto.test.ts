import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, scene } from '../support/fixtures.js';
import { indexOf, item } from '../support/items.js';
import { GRIDS, treesFor } from '../support/matrix.js';
import { times } from '../support/random.js';

const COUNT = 20_000;
const uniform = scene('uniform', COUNT);

/** Plays frames in which everything moves, and gives the structure in use at the end of each. */
function play(index, frames: number, queries: number, afterFirstQuery = () => {}) {
  return times(frames, () => {
    const { positions } = index;
    for (let i = 0; i < positions.length; i++) positions[i] += i % 3 ? 0.25 : -0.25;
    index.update();
    times(queries, (i) => {
      index.nearest([positions[2 * i], positions[2 * i + 1]], 5);
      if (i === 0) afterFirstQuery();
    });
    return index.stats().structure;
  });
}

describe("'auto'", () => {
  it('is the default, and names a real structure from the start', () => {
    const { structure } = released.simd.createIndex({ capacity: 10 }).stats();
    expect(['brute-force', ...treesFor('xy'), ...GRIDS]).toContain(structure);
  });

  it('scans while there is one query a frame', () => {
    expect(new Set(play(built({}, uniform), 20, 1).slice(2))).toEqual(new Set(['brute-force']));
  });

  it.each([
    ['point', GRIDS, (index) => index.closest([5, 5])],
    ['box', treesFor('xy'), (index) => index.raycast([5, 5], [1, 2], { limit: 1 })],
  ])("has a structure ready for a level's first query, among %s items", (shape, structures, ask) => {
    const index = released.simd.createIndex({ capacity: COUNT, shape });
    index.positions.set(uniform.flatMap(({ centre }) => centre));
    index.halfSizes?.fill(1);
    // A menu comes first, and is scanned.
    index.build(10);
    times(5, () => index.update());
    index.build(COUNT);
    const { structure } = index;
    expect(structures).toContain(structure);
    times(200, () => ask(index));
    expect(index.stats()).toMatchObject({ structure, tested: expect.toSatisfy((it) => it < 500) });
  });

  it('stops building for items that are replaced every frame, and asked once', () => {
    const index = built({}, uniform);
    times(5, () => (index.clear(), index.build(COUNT), index.closest([5, 5])));
    index.build(COUNT);
    expect(index.structure).toBe('brute-force');
  });

  it.each([
    ['far pairs', (index) => index.pairs({ distance: 40, sorted: false })],
    ['endless rays', (index) => times(3000, (i) => index.raycast([0, i], [1, 0], { limit: 1 }))],
    ['neighbours', (index) => index.neighbors(3)],
  ])('does not keep the structure that it chose for %s, though nothing moves', (_, askOnce) => {
    const [tested, control] = [askOnce, () => {}].map((before) => {
      const index = built(
        { shape: 'sphere' },
        uniform.map(({ centre }) => item(centre, 0.5)),
      );
      before(index);
      times(8, () => index.pairs());
      return index.stats().tested;
    });
    expect(tested).toBeLessThan(1.3 * control);
  });

  it('builds once the queries would pay for it', () => {
    const index = built({}, uniform);
    play(index, 5, 1);
    expect(play(index, 1, 1000)).not.toContain('brute-force');
    expect(index.stats().tested).toBeLessThan(COUNT / 20);
  });

  it('remembers busy frames, and builds for the first query of the next', () => {
    const index = built({}, uniform);
    play(index, 4, 1000);
    let tested;
    play(index, 1, 1000, () => (tested = index.stats().tested));
    expect(tested).toBeLessThan(COUNT / 20);
  });

  it('goes back to scanning when the frames go quiet', () => {
    const index = built({}, uniform);
    play(index, 4, 1000);
    expect(play(index, 40, 1).at(-1)).toBe('brute-force');
  });

  it.each([
    ['pairs', (index) => index.pairs({ distance: 1 })],
    ['neighbors', (index) => index.neighbors(3)],
    ['nearestEach', (index) => index.nearestEach(index.positions.slice(), 3)],
  ])('builds at once for %s', (_, run) => {
    const index = built({}, uniform);
    run(index);
    expect(index.stats().tested).toBeLessThan(COUNT * 400);
  });

  it('takes a grid for evenly spread items that all move', () => {
    expect(GRIDS).toContain(play(built({}, uniform), 4, 1000).at(-1));
  });

  it.each([
    [
      'a spread over many scales',
      'point',
      uniform.map((it, id) => item(it.centre.map((x) => x / 2 ** (id % 24)))),
    ],
    ['sizes over many scales', 'box', scene('mixedSizes', COUNT)],
  ])('takes no plain grid for %s', (_, shape, items) => {
    const index = built({ shape }, items);
    times(2000, (i) => index.closest(items[i].centre));
    expect([...treesFor('xy'), 'hierarchical-grid']).toContain(index.stats().structure);
  });

  it('makes the same choices on every backend, however fast each is', () => {
    const [first, ...others] = Object.values(released).map((spatial) => {
      const index = indexOf(spatial, {}, uniform);
      return [1, 3, 10, 30, 100, 300, 30, 3, 1, 1, 1].flatMap((queries) => play(index, 2, queries));
    });
    expect(new Set(first).size).toBeGreaterThan(1);
    expect(others).toEqual([first, first]);
  });
});
