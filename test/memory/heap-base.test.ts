// Blocks start where the kernel says that its own data ends, however much of that there is.
import { expect, it } from 'vitest';
import { Arenas } from '../../bindings/runtime/arenas.js';
import { Config } from '../../bindings/check/config.js';
import { PAGE } from '../../bindings/abi/kernel.js';
import { Index } from '../../bindings/saving/savable.js';
import { instancesOf } from '../support/kernels.js';
import { cross } from '../support/matrix.js';

const withHeapBase = (base) =>
  instancesOf('scalar', (exports) => ({
    ...exports,
    heapBase: () => base,
  }));

it.each(cross({ pages: [15, 100], capacity: [10, 5000, 200_000] }))(
  'an index of $capacity fits after $pages pages of static data',
  ({ pages, capacity }) => {
    const index = new Index(new Arenas(withHeapBase(pages * PAGE)), new Config({ capacity }));
    index.buildFrom([0, 0, 5, 5]);
    expect(index.positions.byteOffset).toBeGreaterThanOrEqual(pages * PAGE);
    expect(index.closest([4, 4])).toBe(1);
  },
);
