// Files that a release has saved, which every later one must open. They and their answers never change: add others for a new version.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { bitsOf } from '../support/answers.js';
import { released } from '../support/backends.js';
import { parse } from '../support/saved.js';

const FILES = [1, 2].flatMap((version) => {
  const folder = new URL(`./version-${version}/`, import.meta.url);
  const answers = JSON.parse(readFileSync(new URL('answers.json', folder), 'utf8'));
  const names = readdirSync(folder).filter((name) => name.endsWith('.nrfd'));
  return names.map((name) => ({
    name,
    bytes: new Uint8Array(readFileSync(new URL(name, folder))),
    ...answers[name],
  }));
});

describe.each(FILES)('$name', ({ bytes, ids, capacity, structure, queries }) => {
  it.each(Object.keys(released))('opens whole on %s', (backend) => {
    const index = released[backend].restore(bytes);
    expect([[...index.ids()], index.capacity]).toEqual([ids, capacity]);
    if (structure !== 'auto') expect(index.structure).toBe(structure);
    const { positions, sizes, rotations, layers, lines } = parse(bytes);
    const arrays = [
      index.positions ?? index.vertices,
      index.radii ?? index.halfSizes,
      index.rotations,
      index.layers,
    ];
    expect(arrays.map((it) => bitsOf(it))).toEqual([positions, sizes, rotations, layers]);
    expect(lines.map((_, id) => index.lineOf(id) + 1)).toEqual(lines);

    for (const { call, args, ...answer } of queries) {
      const { ids, distances = [] } = index[call](...args);
      expect({ ids: [...ids], distances: [...distances] }, call).toEqual(answer);
    }
    index.dispose();
  });
});
