// The fuzzer itself, on a library with a known fault.
import { runInNewContext } from 'node:vm';
import * as nearfield from 'nearfield';
import { expect, it } from 'vitest';
import { loadChecked } from '../support/checked.js';
import { indexOf, write } from '../support/items.js';
import { search } from './search.js';

const spatial = await loadChecked('tiny', 'simd');

/** Its `clear` does nothing to more than three items. */
const faulty = {
  restore: (bytes) => spatial.restore(bytes),
  createIndex(options) {
    const index = spatial.createIndex(options);
    const { clear } = index;
    return Object.assign(index, { clear: () => index.size > 3 || clear.call(index) });
  },
};

it('shrinks a failure to a few calls, which run as printed and replay', async () => {
  const suite = { load: async () => ({ faulty }), largest: 100 };
  const { calls, replay } = await search(suite, { seed: 1, runs: 20 });
  expect(calls.match(/^write/gm)).toHaveLength(4);
  expect(calls.match(/^\w+\.\w+/gm).length).toBeLessThanOrEqual(6);

  const [, name] = /(\w+)\.clear\(\)/.exec(calls);
  const sizeAfter = (spatial) =>
    runInNewContext(`${calls}\n${name}.size`, { ...nearfield, spatial, write, indexOf });
  expect([sizeAfter(faulty), sizeAfter(spatial)]).toEqual([4, 0]);

  expect(await search(suite, { replay })).toMatchObject({ calls, runs: 1 });
});
