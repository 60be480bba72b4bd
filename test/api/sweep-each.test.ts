// On a grid, a batch of short sweeps has a broad phase of its own. It must lose nothing that a single sweep hits.
import { describe, expect, it } from 'vitest';
import { everyBuild } from '../support/backends.js';
import { indexOf, item } from '../support/items.js';
import { Random, times } from '../support/random.js';

const ITEMS = 1500;
const ROWS = 300;
const SIDES = { 2: 80, 3: 25 };
const WORLDS = {
  'near the origin': { scale: 1, offset: 0 },
  'far from it': { scale: 1, offset: 3e5 },
  tiny: { scale: 1e-21, offset: 0 },
  vast: { scale: 1e15, offset: 0 },
};

/** Items of two sizes, and paths that end on the bounding ball of one or graze it, with a long path now and then. */
function scene(shape, dims, { scale, offset }) {
  const random = new Random(dims);
  const centres = times(ITEMS, () => times(dims, () => offset + scale * SIDES[dims] * random.real()));
  const sizes = times(ITEMS, (id) =>
    shape === 'point' ? 0 : scale * (id % 40 ? 0.3 + random.real() / 3 : 4),
  );
  const radius = times(ROWS, (i) => (shape === 'point' || i % 2 ? scale * random.real() : 0));
  const paths = times(ROWS, (i) => {
    const id = 5 * i;
    const out = times(dims, () => (random.real() < 0.5 ? -1 : 1) / Math.sqrt(dims));
    const across = times(dims, (axis) => [out[1], -out[0], 0][axis]);
    const gap = sizes[id] * (shape.endsWith('box') ? Math.sqrt(dims) : 1) + radius[i];
    const length = scale * (i % 11 ? 3 : 60) * random.real();
    const at = (outward, sideways) =>
      centres[id].map((x, axis) => x + outward * out[axis] + sideways * across[axis]);
    return i % 3 ? [at(gap, -length), at(gap, length)] : [at(gap + length, 0), at(gap, 0)];
  });
  const items = centres.map((centre, id) => item(centre, sizes[id]));
  for (let id = 1; id < ITEMS; id += 2) items[id].rotation.fill(0.5);
  return { items, radius, from: paths.map((it) => it[0]), to: paths.map((it) => it[1]) };
}

describe.each(['grid', 'spatial-hash'])('short sweeps on a %s', (structure) => {
  const cases = ['point', 'sphere', 'box', 'oriented-box'].flatMap((shape) =>
    [2, 3].flatMap((dims) => Object.keys(WORLDS).map((world) => [shape, dims, world])),
  );

  it.each(cases)(
    'hit what single ones do, at the cost that `scalar` counts: %s, %iD, %s',
    (shape, dims, world) => {
      const { items, from, to, radius } = scene(shape, dims, WORLDS[world]);
      const options = { shape, structure, axes: 'xyz'.slice(0, dims) };
      const ask = (index) => index.sweepEach(from.flat(), to.flat(), { radius, limit: 20 });
      const scalar = indexOf(everyBuild.scalar, options, items);
      ask(scalar);
      const { tested } = scalar.stats();
      const singles = times(ROWS, (i) => scalar.sweep(from[i], to[i], { radius: radius[i], limit: 20 }));
      expect(singles.filter((hits) => hits.count).length).toBeGreaterThan(ROWS / 3);

      for (const build of Object.keys(everyBuild).filter((name) => name.endsWith('simd'))) {
        const index = indexOf(everyBuild[build], options, items);
        const { offsets, ids, distances } = ask(index);
        expect(times(ROWS, (i) => ids.subarray(offsets[i], offsets[i + 1]).join())).toEqual(
          singles.map((hits) => hits.ids.join()),
        );
        expect(distances.join()).toBe(singles.flatMap((hits) => [...hits.distances]).join());
        if (build === 'simd') expect(index.stats().tested).toBe(tested);
        index.dispose();
      }
      scalar.dispose();
    },
  );
});
