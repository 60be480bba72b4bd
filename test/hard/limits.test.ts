// Inputs that reach the kernel's internal limits, on the real ones and on the build where they are tiny.
import { describe, expect, it } from 'vitest';
import { exam, query } from '../support/answers.js';
import { everyBuild } from '../support/backends.js';
import { loadChecked } from '../support/checked.js';
import { scene } from '../support/fixtures.js';
import { indexOf, item, write } from '../support/items.js';
import { structuresFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { range, times } from '../support/random.js';

const tiny = await loadChecked('tiny', 'simd');
const format = { axes: 'xy', shape: 'point' };

describe.each(structuresFor('xy'))('%s', (structure) => {
  it('takes inserts after `neighbors` has filled its candidates to the last place', () => {
    const items = times(709, (i) => (i < 3 ? item([50, 50], 0, 3) : item([(37 * i) % 101, (53 * i) % 97])));
    const rows = query('neighbors', [Infinity], { maxDistance: 1e6, between: [2, 1] });
    const assertRows = exam(new Oracle(format, items.slice(0, 509)), [rows]);
    for (const [label, spatial] of Object.entries(everyBuild)) {
      const index = indexOf(spatial, { structure, capacity: 1000 }, items.slice(0, 509));
      assertRows(index, label);
      index.stats();
      for (let id = 509; id < items.length; id++) {
        write(index, format, id, items[id]);
        index.insert(id);
        expect(index.withinBox([0, 0], [101, 97]).count, label).toBe(id + 1);
      }
      index.dispose();
    }
  });

  it('keeps its items, and those of the next index in memory, through walks that reach a bucket twice', () => {
    const items = scene('uniform', 300);
    const indexes = times(2, () => indexOf(tiny, { structure }, items));
    const questions = range(12).map((i) => query('withinRadius', [items[i].centre, 60 * i]));
    for (const index of indexes) {
      exam(new Oracle(format, items), questions)(index);
      expect(index.stats().size).toBe(300);
    }
  });
});
