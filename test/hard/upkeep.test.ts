/** Orders of insertion and extremes of options that strain a structure's upkeep. */
import { load } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { BACKENDS } from '../support/matrix.js';

describe.each(BACKENDS)('on %s', async (backend) => {
  const spatial = await load({ backend });

  it('grows a root whose side is one step of float32', () => {
    const bounds = { min: [0.99999994, -1], max: [1, -0.99999994] };
    const index = spatial.createIndex({ capacity: 2, structure: 'quadtree', bounds });
    index.buildFrom([2, 0.5]);
    index.positions.set([-3, -4], 2);
    index.insert(1);
    expect([...index.nearest([0, 0], 2)]).toEqual([0, 1]);
  });

  it('keeps a BVH shallow when boxes that all overlap arrive in order', () => {
    const index = spatial.createIndex({ capacity: 8000, structure: 'bvh', shape: 'box' });
    index.halfSizes.fill(1e6);
    let deepest = 0;
    for (let id = 0; id < 8000; id++) {
      index.positions[2 * id] = id;
      index.insert(id);
      if (id % 100 === 0) deepest = Math.max(deepest, index.stats().depth);
    }
    expect(deepest).toBeLessThan(48);
  });

  it('holds items that would take an octree more nodes than it has', () => {
    const index = spatial.createIndex({ capacity: 20_000, structure: 'octree', leafSize: 8 });
    for (let id = 0; id < 20_000; id++) {
      index.positions.set([(id >> 5) + 2 ** -(id % 32), 0, 2 ** -(id % 32)], 3 * id);
      index.insert(id);
    }
    expect(index.withinBox([-1, -1, -1], [1000, 1, 1]).count).toBe(20_000);
    expect(index.closest([300.5, 0, 0.5])).toBe(300 * 32 + 1);
    expect(index.stats().tested).toBeLessThan(200);
  });

  it('closes the gaps in a grid once its items have long been still', () => {
    const index = spatial.createIndex({ capacity: 4000, structure: 'grid', cellSize: 20 });
    for (let id = 0; id < 4000; id++) {
      index.positions.set([(id * 37) % 401, (id * 53) % 397], 2 * id);
      index.insert(id);
    }
    const ask = () => index.withinRadius([200, 200], 100).ids;
    const before = ask();
    const testedAfter = (queries, between = () => {}) => {
      for (let i = 0; i < queries; i++) {
        between();
        ask();
      }
      return index.stats().tested;
    };
    const whileMoving = testedAfter(1000, () => index.update(0));
    expect(testedAfter(1000)).toBeLessThan(0.85 * whileMoving);
    expect(ask()).toEqual(before);
  });

  it('prunes by the rarer of mask and between', () => {
    const index = spatial.createIndex({ capacity: 5000, structure: 'kd-tree' });
    index.layers[7] = 3;
    index.buildFrom(Array.from({ length: 10_000 }, (_, i) => (i * i * 0.37) % 1000));
    const rows = index.neighbors(1, { mask: 2, between: [1, 1] });
    expect([...rows.ids]).toEqual(Array(4999).fill(7));
    expect(index.stats().tested).toBeLessThan(5000 * 200);
  });

  it('gives each empty result arrays of its own', () => {
    const index = spatial.createIndex({ capacity: 1 });
    const { ids } = index.withinRadius([0, 0], 1);
    structuredClone(ids, { transfer: [ids.buffer] });
    expect([...index.withinRadius([0, 0], 1)]).toEqual([]);
  });
});
