// How results look in a console, in JSON and to a deep comparison.
import assert from 'node:assert';
import { inspect } from 'node:util';
import { Hits } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { built, row } from '../support/fixtures.js';

const index = built({}, row(3));
const hits = index.nearest([0, 0], 2, { out: index.nearest([9, 0], 3) });
const pairs = index.pairs({ distance: 1 });
const rows = index.nearestEach([2.5, 0], 1);

it('JSON has the count and the arrays', () => {
  expect(JSON.parse(JSON.stringify([hits, pairs, rows, new Hits()]))).toEqual([
    { count: 2, ids: [0, 1], distances: [0, 1] },
    { count: 2, ids: [0, 1, 1, 2] },
    { count: 1, offsets: [0, 1], ids: [2], distances: [0.5] },
    { count: 0, ids: [], distances: [] },
  ]);
});

it("Node's console shows the same", () => {
  expect([hits, pairs, rows].map((result) => inspect(result).replace(/\s+/g, ' '))).toEqual([
    'Hits { count: 2, ids: Uint32Array(2) [ 0, 1 ], distances: Float32Array(2) [ 0, 1 ] }',
    'Pairs { count: 2, ids: Uint32Array(4) [ 0, 1, 1, 2 ] }',
    'Neighborhoods { count: 1, offsets: Uint32Array(2) [ 0, 1 ], ids: Uint32Array(1) [ 2 ], distances: Float32Array(1) [ 0.5 ] }',
  ]);
});

it('sums are shown in both', () => {
  const sums = index.neighborSums({ distance: 1 });
  expect(JSON.parse(JSON.stringify(sums))).toMatchObject({ count: 3, counts: [1, 2, 1] });
  expect(inspect(sums).replace(/\s+/g, ' ')).toMatch(
    /^NeighborSums .*counts: Uint32Array\(3\) \[ 1, 2, 1 \]/,
  );
});

it("a browser's console, which goes by own properties, finds the same", () => {
  expect({ ...hits }).toEqual({
    contents: { count: 2, ids: Uint32Array.of(0, 1), distances: Float32Array.of(0, 1) },
  });
});

describe.each([
  ['Hits', (size, out) => index.nearest([0, 0], size, { out })],
  ['Hits with the same ids', (size, out) => index.nearest([-size, 0], 2, { out })],
  ['Pairs', (size, out) => index.pairs({ distance: size, out })],
  ['Neighborhoods', (size, out) => index.neighbors(size, { out })],
  ['NeighborSums', (size, out) => index.neighborSums({ distance: size, pulls: size > 2, out })],
])('two %s', (_, ask) => {
  it('are equal when their contents are, whatever they held before', () => {
    const [fresh, reused] = [ask(1), ask(1, ask(3))];
    assert.deepStrictEqual(reused, fresh);
    expect(reused).toEqual(fresh);
    expect(reused).toStrictEqual(fresh);
  });

  it('differ when their contents do', () => {
    assert.notDeepStrictEqual(ask(1), ask(2));
    assert.notDeepEqual(ask(1), ask(2));
    expect(ask(1)).not.toEqual(ask(2));
  });
});

it('a frozen result can still be filled', () => {
  expect([...index.nearest([0, 0], 2, { out: Object.freeze(new Hits()) })]).toEqual([0, 1]);
});

it('Pairs iterates over [a, b]', () => {
  expect([...pairs]).toEqual([
    [0, 1],
    [1, 2],
  ]);
});
