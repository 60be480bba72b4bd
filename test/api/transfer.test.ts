// A result whose buffers have gone to a worker can be used again.
import { Hits, Neighborhoods, Pairs } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { row } from '../support/fixtures.js';
import { indexOf } from '../support/items.js';
import { BACKENDS, cross } from '../support/matrix.js';

const transfer = ({ buffer }) => structuredClone(buffer, { transfer: [buffer] });
const contents = ({ count, ids, distances = [], offsets = [] }) => [
  count,
  [...ids],
  [...distances],
  [...offsets],
];

describe.each(BACKENDS)('on %s', (backend) => {
  const index = indexOf(released[backend], {}, row(100));
  const filter = () => true;

  it.each([
    ['nearest', Hits, (n, out?) => index.nearest([0, 0], n, { out })],
    ['a filtered query', Hits, (n, out?) => index.nearest([0, 0], n, { out, filter })],
    ['withinBox', Hits, (n, out?) => index.withinBox([-1, 0], [n - 1, 0], { out })],
    ['pairs', Pairs, (n, out?) => index.pairs({ distance: n, out })],
    ['neighbors', Neighborhoods, (n, out?) => index.neighbors(n, { out })],
    ['nearestEach', Neighborhoods, (n, out?) => index.nearestEach(n ? [0, 0] : [], n, { out })],
  ])('%s refills an `out` with any array transferred', (_, Result, run) => {
    const members = ['ids', 'distances', 'offsets'].filter((member) => member in Result.prototype);
    for (const { member, before, after } of cross({
      member: members,
      before: [0, 3, 50],
      after: [0, 3, 50],
    })) {
      const out = run(before, new Result());
      transfer(out[member]);
      expect(() => contents(out)).not.toThrow();
      expect(contents(run(after, out))).toEqual(contents(run(after)));
      expect(() => transfer(out[member])).not.toThrow();
    }
  });
});
