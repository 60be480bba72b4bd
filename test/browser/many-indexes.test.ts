// Chromium allows about 120 WebAssembly memories at once and Firefox 1,000, so small indexes must share them.
import { expect, test } from 'vitest';
import { structuresFor } from '../support/matrix.js';
import { spatials } from './backends.js';

const INDEXES = 2000;
const ITEMS = 100;
const STRUCTURES = structuresFor('xy');

test.each(Object.entries(spatials))(
  '%s keeps 2,000 small indexes alive, each with its own items',
  (_, spatial) => {
    const rooms = Array.from({ length: INDEXES }, (_, room) => {
      const index = spatial.createIndex({ capacity: ITEMS, structure: STRUCTURES[room % STRUCTURES.length] });
      index.buildFrom(Array.from({ length: ITEMS }, (_, id) => [id, room]).flat());
      return { index, positions: index.positions };
    });

    // Through arrays that were taken before the later indexes existed.
    rooms.forEach(({ index, positions }, room) => {
      positions[2 * (room % ITEMS)] = -1;
      index.update();
    });

    rooms.forEach(({ index }, room) => {
      const hits = index.nearest([-1, -1], 1);
      expect([hits.id(0), hits.distance(0)], `index ${room}`).toEqual([room % ITEMS, room + 1]);
      index.dispose();
    });
  },
);

test.each(Object.entries(spatials))(
  '%s reuses the memory of 800 indexes that grew and were disposed',
  (_, spatial) => {
    const kept = Array.from({ length: 800 }, () => {
      const index = spatial.createIndex({ capacity: 1000 });
      while (index.capacity < 64_000) index.reserve(2 * index.capacity);
      index.dispose();
      return spatial.createIndex({ capacity: 50 });
    });
    expect(new Set(kept.map((index) => index.positions.buffer)).size).toBeLessThan(10);
    for (const index of kept) index.dispose();
  },
);

// In one job, so no finalizer runs. Each loop goes through more memories than Chromium allows at once.
test.each(['drop', 'dispose', 'either'])('thousands of indexes can grow and end in one loop: %s', (end) => {
  for (let i = 0; i < 2000; i++) {
    const index = spatials.simd.createIndex({ capacity: i % 4 ? 60_000 : 100 });
    index.reserve(index.capacity + 1);
    index.buildFrom([0, 0, i, 5]);
    expect(index.closest([i, 4])).toBe(1);
    if (end === 'dispose' || (end === 'either' && i % 3 === 0)) index.dispose();
  }
});
