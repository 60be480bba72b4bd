import { describe, expect, it } from 'vitest';
import { crossCheck } from '../../bench/harness/judge.js';

const OURS = { library: 'nearfield', backend: 'simd', structure: 'auto' };
const OUR_JS = { ...OURS, backend: 'js' };
const PEER = { library: 'flatbush' };

// Seen from the origin, ids 1 and 2 tie at 5.
const POINTS = { positions: Float32Array.of(1, 0, 3, 4, 5, 0, 9, 0), places: [[0, 0]], aims: [] };

// A ray along x goes through box 0, along a face of box 1 and past box 2.
const BOXES = {
  positions: Float32Array.of(5, 0, 0, 9, 1, 0, 13, 1.1, 0),
  halfSizes: new Float32Array(9).fill(1),
  places: [[0, 0, 0]],
  aims: [Float32Array.of(1, 0, 0)],
};

function check(task, expected, actual, contender = PEER, scene = POINTS) {
  return crossCheck({ count: 4, dims: 2, queries: 1, k: expected.length, ...task }, scene, [
    { contender: OURS, answers: [Uint32Array.from(expected)] },
    { contender, answers: [Uint32Array.from(actual)] },
  ]).join();
}

describe('the cross-check', () => {
  const nearest = { work: 'nearest' };
  const radius = { work: 'radius', reach: 5 };
  const pairs = { work: 'pairs', reach: 4 };

  it.each([
    ['a farther item', nearest, [0, 1], [0, 3], /result 1 is id 3 at 9 instead of id 1 at 5/],
    ['the wrong order', nearest, [0, 1], [1, 0], /result 0/],
    ['a short answer', nearest, [0, 1], [0], /1 results instead of 2/],
    ['one of a tie given twice', nearest, [0, 1, 2], [0, 1, 1], /result 2/],
    ['an id that does not exist', nearest, [0], [-1], /result 0/],
    ['a missing item', radius, [0, 1, 2], [1, 2], /id 0 is missing/],
    ['an extra item', radius, [0, 1, 2], [0, 1, 2, 3], /id 3 is extra/],
    ['an item on the border given twice', radius, [0, 1, 2], [0, 1, 2, 2], /id 2 is repeated/],
    ['any difference in a box', { work: 'box', reach: 5 }, [0, 1, 2], [0, 1], /id 2 is missing/],
    ['a pair too far apart', pairs, [0, 2], [0, 2, 3, 0], /pair 0, 3 is extra/],
  ])('fails on %s', (_, task, expected, actual, message) => {
    expect(check(task, expected, actual)).toMatch(message);
  });

  it.each([
    ['a tie', nearest, [0, 1], [0, 2]],
    ['an item on the border', radius, [0, 1, 2], [0, 1]],
    ['a pair on the border', pairs, [0, 2, 2, 3], [0, 2]],
  ])('lets a peer differ on %s, but not another backend', (_, task, expected, actual) => {
    expect(check(task, expected, actual)).toBe('');
    expect(check(task, expected, actual, OUR_JS)).toMatch(/^js auto against simd auto/);
  });

  it('takes sets and pairs in any order', () => {
    expect(check(radius, [0, 1, 2], [2, 0, 1], OUR_JS)).toBe('');
    expect(check(pairs, [0, 2, 2, 3], [3, 2, 2, 0], OUR_JS)).toBe('');
  });

  it("allows a game's sums their rounding, and nothing more", () => {
    const game = (...actual) =>
      crossCheck({ work: 'survivors' }, POINTS, [
        { contender: OURS, answers: [Float64Array.of(0.5, 7)] },
        { contender: PEER, answers: [Float64Array.from(actual)] },
      ]).join();
    expect(game(0.5001, 7)).toBe('');
    expect(game(0.51, 7)).toMatch(/number 0 is 0.51 instead of 0.5/);
    expect(game(NaN, 7)).toMatch(/number 0 is NaN/);
    expect(game(0.5, 8)).toMatch(/number 1 is 8/);
  });

  it('forgives a ray only the boxes that it grazes', () => {
    const ray = (actual) => check({ work: 'ray', dims: 3 }, [0, 1], actual, PEER, BOXES);
    expect(ray([0])).toBe('');
    expect(ray([1])).toMatch(/id 0 is missing/);
    expect(ray([0, 1, 2])).toMatch(/id 2 is extra/);
  });
});
