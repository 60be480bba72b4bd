// Sweeps that only just touch or miss, in worlds of every scale. The broad phase must lose nothing that the exact tests hit.
import { describe, expect, it } from 'vitest';
import { ask, exam, query } from '../support/answers.js';
import { everyBuild } from '../support/backends.js';
import { indexOf, item } from '../support/items.js';
import { Oracle } from '../support/oracle.js';
import { Random, times } from '../support/random.js';

const ITEMS = 500;
const ROWS = 100;
const SIDES = { 2: 46, 3: 17 };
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

describe('short sweeps', () => {
  const cases = ['point', 'sphere', 'box', 'oriented-box'].flatMap((shape) =>
    [2, 3].flatMap((dims) => Object.keys(WORLDS).map((world) => [shape, dims, world])),
  );

  it.each(cases)(
    'hit what the oracle does, at one cost on every backend: %s, %iD, %s',
    (shape, dims, world) => {
      const { items, from, to, radius } = scene(shape, dims, WORLDS[world]);
      const options = { shape, axes: 'xyz'.slice(0, dims) };
      const sweeps = query('sweepEach', [from.flat(), to.flat()], { radius, limit: 20, normals: true });
      const assertAnswers = exam(new Oracle(options, items), [sweeps]);
      for (const structure of ['grid', 'spatial-hash', 'bvh', 'brute-force']) {
        const [simd, scalar, js] = Object.entries(everyBuild).map(([name, spatial]) => {
          const index = indexOf(spatial, { ...options, structure }, items);
          assertAnswers(index, `${name} ${structure}`);
          const { tested } = index.stats();
          if (name === 'simd') expect(ask(index, sweeps).ids.length).toBeGreaterThan(ROWS / 3);
          index.dispose();
          return tested;
        });
        expect([scalar, js]).toEqual([simd, simd]);
      }
    },
  );
});
