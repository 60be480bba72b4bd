// A reference for the shapes whose distances are found by a search, which no formula gives to the bit: a scan by the kernel. It
// shows that nothing else changes an answer. test/levels/distances.test.ts holds the scan itself to an independent oracle.
import type { Spatial } from 'nearfield';
import { indexOf, verticesOf, type Format, type Item } from './items.js';
import { Oracle } from './oracle.js';

export function scanOracle(spatial: Spatial, format: Format, items: Item[]): Oracle {
  const scan = indexOf(spatial, { ...format, structure: 'brute-force' }, items);
  const ids = scan.ids.bind(scan);
  return Object.assign(scan, {
    format,
    ids: () => [...ids()],
    rowsOf: Oracle.prototype.rowsOf,
    body(id: number) {
      const [centre, lo, hi] = verticesOf('triangle', items[id]).vertices;
      return { centre, lo, hi };
    },
    neighborRows: ([id]: number[], k: number) => [
      Array.from(scan.nearest(items[id].centre, k).distances, (distance) => ({ distance })),
    ],
  });
}
