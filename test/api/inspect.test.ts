// What `stats`, `cells` and `cellAt` promise on every structure.
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { AXES, structuresFor } from '../support/matrix.js';
import { Random, times } from '../support/random.js';

const COUNT = 300;

describe.each(AXES)('in %s', (axes) => {
  it.each(structuresFor(axes))('the stats and cells of %s agree', (structure) => {
    const index = released.simd.createIndex({ capacity: COUNT, axes, structure });
    const random = new Random(1);
    index.buildFrom(times(index.positions.length, () => random.real(-20, 20)));
    const centre = [...index.positions.subarray(0, axes === 'xy' ? 2 : 3)];
    const found = index.withinRadius(centre, 5).count;

    const [stats, cells] = [index.stats(), index.cells()];
    const isGrid = /grid|hash/.test(stats.structure);
    expect(stats).toMatchObject({
      size: COUNT,
      nodes: cells.length,
      depth: Math.max(...cells.map(({ depth }) => depth)),
    });
    expect(stats.cellSize > 0).toBe(isGrid);
    expect(stats.tested).toBeGreaterThanOrEqual(found);
    expect(stats.bytes).toBeGreaterThan(index.positions.byteLength + index.layers.byteLength);

    expect(new Set(cells.flatMap(({ min, max }) => [min.length, max.length]))).toEqual(
      new Set([axes.length]),
    );
    expect(cells.filter(({ leaf }) => leaf).reduce((sum, { count }) => sum + count, 0)).toBe(COUNT);
    const hasParentBefore = ({ depth }, i) =>
      cells.slice(0, i).some((above) => !above.leaf && above.depth === depth - 1);
    if (!isGrid) expect(cells.filter((cell, i) => !hasParentBefore(cell, i))).toEqual([cells[0]]);

    expect(index.cellAt(centre).coords?.length).toBe(isGrid ? axes.length : undefined);
    expect(index.cellAt([1e9, 1e9, 1e9])).toBeNull();
  });
});

it.each([
  [{ structure: 'spatial-hash' }, [-1, 2]],
  [{ structure: 'grid', bounds: { min: [-24, -24], max: { x: 24, y: 24 } } }, [2, 5]],
])('%j counts its cells from its origin', (options, coords) => {
  const index = released.simd.createIndex({ capacity: 1, cellSize: 8, ...options });
  index.buildFrom([-3, 17]);
  expect(index.cellAt([-1, 20])).toMatchObject({ coords, min: [-8, 16], max: [0, 24] });
});
