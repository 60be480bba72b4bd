// Files that a release has saved, which every later one must open. They and their answers never change: add others for a new version.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bitsOf } from '../support/answers.js';
import { released } from '../support/backends.js';
import { parse } from '../support/saved.js';

const FOLDER = new URL('./version-1/', import.meta.url);

const ANSWERS = JSON.parse(readFileSync(new URL('answers.json', FOLDER), 'utf8'));

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith('.nrfd')))('%s', (name) => {
  const bytes = new Uint8Array(readFileSync(new URL(name, FOLDER)));
  const { ids, capacity, structure, queries } = ANSWERS[name];

  it.each(Object.keys(released))('opens whole on %s', (backend) => {
    const index = released[backend].restore(bytes);
    expect([[...index.ids()], index.capacity]).toEqual([ids, capacity]);
    if (structure !== 'auto') expect(index.structure).toBe(structure);
    const { positions, sizes, rotations, layers } = parse(bytes);
    const arrays = [index.positions, index.radii ?? index.halfSizes, index.rotations, index.layers];
    expect(arrays.map((it) => bitsOf(it))).toEqual([positions, sizes, rotations, layers]);

    for (const { call, args, ...answer } of queries) {
      const { ids, distances = [] } = index[call](...args);
      expect({ ids: [...ids], distances: [...distances] }, call).toEqual(answer);
    }
    index.dispose();
  });
});
