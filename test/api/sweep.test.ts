// `sweep`, `refine` and `setBox`: cases with known answers, and three.js's geometry.
import { inspect } from 'node:util';
import { Hits } from 'nearfield';
import * as THREE from 'three';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, row, scene } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { partitionsFor } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';

const plain = (hits) => hits.toJSON();
const vector = (numbers) => new THREE.Vector3(...Array.from(numbers, Math.fround));

describe('a sweep', () => {
  const square = built({ shape: 'box' }, [item([0, 0], 1)]);

  it.each(['box', 'oriented-box'])('finds the corners of a %s round, as a thick ray does', (shape) => {
    const index = built({ shape }, [item([0, 0], 1)]);
    expect(index.raycast([-3, 6.8], [1, -1], { radius: 1 }).count).toBe(0);
    expect(index.sweep([-3, 6.8], [7, -3.2], { radius: 1 }).count).toBe(0);
    expect(index.raycast([-9, 4], [1, 0], { radius: 5 }).distance(0)).toBe(4);
  });

  it('touches a corner that lies on its path, at any slope', () => {
    for (const [x, y] of times(400, (i) => [1 + (i % 20), 1 + Math.floor(i / 20)])) {
      const from = [-1 - 3 * x, 1 - 3 * y];
      expect(square.raycast(from, [x, y]).count).toBe(1);
      expect(square.sweep(from, [-1 + 4 * x, 1 + 4 * y]).count).toBe(1);
    }
  });

  it.each([
    ['a face', [-5, 0.5], [5, 0.5], 1, 3, [-1, 0]],
    ['a corner', [-9, 4], [9, 4], 5, 4, [-0.8, 0.6]],
    ['a face that it grazes', [-5, 2], [5, 2], 1, 4, [0, 1]],
    ['a face just as it ends', [0, 7], [0, 3], 2, 4, [0, 1]],
    ['the end of a face, with no radius', [1, 5], [1, -5], 0, 4, [0, 1]],
    ['a face at the start, while it leaves', [1.5, 0], [9, 0], 1, 0, [1, 0]],
    ['the nearest face, standing still inside', [0.25, -0.5], [0.25, -0.5], 0, 0, [0, -1]],
  ])('touches %s', (_, from, to, radius, distance, normal) => {
    const expected = { count: 1, ids: [0], distances: [distance], normals: normal.map(Math.fround) };
    expect(plain(square.sweep(from, to, { radius, normals: true }))).toEqual(expected);
  });

  it.each([-1, 1])('meets a wall of no thickness from side %d', (side) => {
    const wall = built({ shape: 'box' }, [item([0.1, 0], [0, 9])]);
    for (const radius of [0, 0.3])
      expect([...wall.sweep([7 * side, 1], [-3 * side, 2], { radius, normals: true }).normals]).toEqual([
        side,
        0,
      ]);
  });

  it.each([1e-12, 1e-7, 1e-5, 1e-3])('of radius %d, which rounding may exceed, never tunnels', (radius) => {
    const random = new Random(3);
    const wall = built({ shape: 'box' }, [item([0, 0], [0, 50])]);
    const end = (side) => [side * random.real(1, 900), random.real(-40, 40)];
    const normals = times(300, () => wall.sweep(end(-1), end(1), { radius, normals: true }).normals[0]);
    expect(new Set(normals)).toEqual(new Set([-1]));
  });

  it.each(['box', 'oriented-box', 'sphere', 'point'])('that ends just touching a %s hits it', (shape) => {
    const random = new Random(4);
    const index = built({ shape }, [item([0, 0], shape === 'point' ? 0 : 5)]);
    const radius = shape === 'point' ? 5 : 0;
    const ends = shape.endsWith('box')
      ? range(9).map((i) => [i - 4, 5])
      : [
          [3, 4],
          [-4, 3],
          [0, 5],
        ];
    const counts = times(500, () => {
      const to = random.pick(ends);
      return index.sweep([to[0] + random.int(-9, 9), to[1] + random.int(13, 40)], to, { radius }).count;
    });
    expect(new Set(counts)).toEqual(new Set([1]));
  });

  it.each([0, 1e-5])('of radius %d never passes a turned wall between two frames', (radius) => {
    const random = new Random(5);
    const passed = times(40, () => {
      const along = [random.int(1, 9), random.int(-9, 9)];
      const wall = built({ shape: 'oriented-box' }, [{ ...item([4, 6], [1000, 0]), rotation: along }]);
      return times(50, () => {
        const turns = random.int(-50, 50);
        const onWall = [4 + turns * along[0], 6 + turns * along[1]];
        const step = [random.int(-3, 3) - 4 * along[1], random.int(-3, 3) + 4 * along[0]];
        const [from, to] = [-1, 1].map((side) => onWall.map((x, axis) => x + side * step[axis]));
        return wall.sweep(from, onWall, { radius }).count + wall.sweep(onWall, to, { radius }).count
          ? []
          : [onWall];
      });
    });
    expect(passed.flat(2)).toEqual([]);
  });

  it('never passes between two frames a floor that rounding has tilted', () => {
    const random = new Random(7);
    const passed = times(100, () => {
      const flat = new THREE.Euler(Math.PI / 2, random.real(0, 7), 0, 'YXZ');
      const rotation = new THREE.Quaternion().setFromEuler(flat).toArray();
      const floor = built({ shape: 'oriented-box', axes: 'xyz' }, [
        { ...item([500, 0, 0], [1000, 1000, 0]), rotation },
      ]);
      return times(40, () => {
        const [above, stop, below] = [1, random.real(-1e-4, 1e-4), -1].map((y) => [0, y, 0]);
        return floor.sweep(above, stop).count + floor.sweep(stop, below).count ? [] : [rotation];
      });
    });
    expect(passed.flat(2)).toEqual([]);
  });

  it.each([100, 1000, 10_000])('is turned back by a nearly level wall that lies %d away', (place) => {
    const random = new Random(6);
    const normals = times(100, () => {
      const rotation = [random.pick([1, -1]), random.magnitude(-8, -4)];
      const wall = built({ shape: 'oriented-box' }, [{ ...item([place, place], [40, 0]), rotation }]);
      const x = place + random.real(-30, 30);
      return wall.sweep([x, place + 1], [x, place - 1], { normals: true }).normals[1];
    });
    expect(Math.min(...normals)).toBeCloseTo(1, 5);
  });

  it("on 'xz' ignores y, and gives normals a y of 0", () => {
    const index = built({ shape: 'sphere', axes: 'xz' }, [item([0, 10], 2)]);
    const hits = index.sweep({ x: 0, y: 50, z: 0 }, [0, -50, 20], { radius: 1, normals: true });
    expect([hits.distance(0), ...range(3).map((i) => hits.normal(i))]).toEqual([7, 0, 0, -1]);
    expect(inspect(hits)).toMatch(/normals/);
  });

  it('gives normals to more hits than cross at once, and to none unless asked', () => {
    const index = built({}, row(20_000));
    const out = index.sweep([-1, 0], [20_000, 0], { radius: 0.25, normals: true });
    expect([...out.normals]).toEqual(times(20_000, () => [-1, 0]).flat());
    expect(index.sweep([-1, 0], [9, 0], { radius: 0.25, out }).normals).toHaveLength(0);
  });

  it.each(partitionsFor('xy'))('costs by its length, on %s', (structure) => {
    const tested = (side) => {
      const tiles = times(side * side, (id) => item([id % side, Math.floor(id / side)], 0.3));
      const index = built({ structure, shape: 'box' }, tiles);
      index.sweep([10, 10], [16, 13], { radius: 0.5 });
      return index.stats().tested;
    };
    expect(tested(200)).toBeLessThan(3 * tested(30));
  });

  it("agrees with three.js's distances to boxes", () => {
    const random = new Random(5);
    // Some are plates or rods.
    const items = scene('uniform', 300, 'xyz').map(({ centre }) =>
      item(
        centre.map((x) => x / 20),
        times(3, () => random.pick([0, 1, random.real(0, 6)])),
      ),
    );
    const index = built({ shape: 'box', axes: 'xyz' }, items);
    const boxes = items.map((it) =>
      new THREE.Box3().setFromCenterAndSize(vector(it.centre), vector(it.halfSize).multiplyScalar(2)),
    );
    let checked = 0;
    times(40, () => {
      const from = vector(random.pick(items).centre).addScalar(random.pick([0, 3]));
      const to = vector(
        random.pick(items).centre.map((x, axis) => (random.chance(0.2) ? from.getComponent(axis) : x)),
      );
      const radius = random.real(0.1, 4);
      const length = from.distanceTo(to);
      const at = (distance) => from.clone().lerp(to, distance / length || 0);
      const hits = index.sweep(from, to, { radius, normals: true });
      boxes.forEach((box, id) => {
        const place = hits.ids.indexOf(id);
        // The gap is convex along the path, so a ternary search finds its least before the touch.
        let [start, end] = [0, place < 0 ? length : hits.distance(place)];
        times(30, () => {
          const [a, b] = [(2 * start + end) / 3, (start + 2 * end) / 3];
          if (box.distanceToPoint(at(a)) < box.distanceToPoint(at(b))) end = b;
          else start = a;
        });
        const least = box.distanceToPoint(at(start));
        if (place < 0 || hits.distance(place) > 0) expect(least > radius - 1e-4, `item ${id}`).toBe(true);
        if (place < 0) return;
        const centre = at(hits.distance(place));
        expect(box.distanceToPoint(centre)).toBeLessThan(radius + 1e-4);
        if (box.distanceToPoint(centre) < 0.01) return;
        const normal = centre.clone().sub(box.clampPoint(centre, new THREE.Vector3())).normalize();
        expect(normal.distanceTo(vector(hits.normals.slice(3 * place, 3 * place + 3)))).toBeLessThan(1e-3);
        checked++;
      });
    });
    expect(checked).toBeGreaterThan(100);
  });

  it.each([
    [
      [
        [NaN, 0],
        [1, 1],
      ],
      /from\.x/,
    ],
    [
      [
        [0, 0],
        [1, Infinity],
      ],
      /to\.y/,
    ],
    [[[0, 0], [1]], /to must be/],
    [[[0, 0], [1, 1], { radius: -1 }], /radius/],
    [[[0, 0], [1, 1], { normals: 1 }], /normals must be true or false/],
    [[[0, 0], [1, 1], { refine: 1 }], /refine must be a function/],
    [[[0, 0], [1, 1], { refine: () => 0, filter: null }], /filter must be a function/],
  ])('refuses %j', (args, message) => expect(() => square.sweep(...args)).toThrow(message));

  it('needs a radius on points', () => {
    expect(() => built({}, row(3)).sweep([0, 0], [1, 1])).toThrow(/radius.*points/);
  });
});

describe('refine', () => {
  const index = built({}, row(100));
  const cast = (options) => index.raycast([-1, 0], [1, 0], { radius: 0, ...options });

  it('is asked nearest first, once an id, and only while an item can matter', () => {
    const asked = [];
    const refine = (id, distance) => (
      asked.push([id, distance]),
      id === 3 ? 31 : id < 25 ? Infinity : distance + 10
    );
    expect(plain(cast({ limit: 1, refine }))).toEqual({ count: 1, ids: [3], distances: [31] });
    expect(asked).toEqual(times(30, (id) => [id, id + 1]));
  });

  it('is not asked about what the filter rejects, nor with a limit of 0', () => {
    expect([...cast({ limit: 2, filter: (id) => id > 6, refine: (id) => (id > 6 ? 0 : NaN) })]).toEqual([
      7, 8,
    ]);
    expect(cast({ limit: 0, refine: () => NaN }).count).toBe(0);
  });

  it('may ask other queries, even into the same result, and the normals are still right', () => {
    const out = new Hits();
    const refine = (id) => (
      index.sweep([9, 9], [9, -9], { radius: 3, normals: true, refine: () => 0, out }),
      9 - id
    );
    const hits = index.sweep([-1, 0], [20, 0], { radius: 0.5, limit: 2, normals: true, refine, out });
    expect(plain(hits)).toEqual({ count: 2, ids: [4, 5], distances: [5, 5.5], normals: [-1, 0, -1, 0] });
    expect(cast({ refine, out }).normals).toHaveLength(0);
  });

  it.each([
    ['throws', () => JSON.parse('{'), SyntaxError],
    ['returns nothing', () => {}, /refine returns for item 0 must be a distance.*undefined/],
    ['returns NaN', () => NaN, /refine returns for item 0.*NaN/],
    ['changes the index', () => index.remove(50), /must not be changed/],
  ])('that %s leaves the index whole and the result empty', (_, refine, error) => {
    const out = cast({});
    expect(() => cast({ refine, out })).toThrow(error);
    expect(out.count).toBe(0);
    index.update();
    expect(cast({ refine: () => 0 }).count).toBe(100);
  });

  it("picks the turned plank that three.js's Raycaster does", () => {
    const random = new Random(2);
    const somewhere = (side) => vector(times(3, () => random.real(-side, side)));
    const planks = times(200, () => {
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(8, 1, 0.2));
      mesh.position.copy(somewhere(15));
      mesh.rotation.setFromVector3(somewhere(3));
      mesh.updateMatrixWorld();
      return mesh;
    });
    const bounds = built(
      { shape: 'sphere', axes: 'xyz' },
      planks.map((it) => item(it.position.toArray(), 4.1)),
    );
    const picks = times(200, () => {
      const origin = somewhere(1).setLength(60);
      const raycaster = new THREE.Raycaster(origin, somewhere(10).sub(origin).normalize());
      const refine = (id) => raycaster.intersectObject(planks[id])[0]?.distance ?? Infinity;
      const [ours = -1] = bounds.raycast(origin, raycaster.ray.direction, { limit: 1, refine });
      expect(ours).toBe(planks.indexOf(raycaster.intersectObjects(planks)[0]?.object));
      return ours;
    });
    expect(picks.filter((id) => id >= 0).length).toBeGreaterThan(50);
  });
});

describe('setBox', () => {
  const create = (options) => released.simd.createIndex({ capacity: 100, shape: 'box', ...options });

  it('leaves no crack between stacked tiles', () => {
    const index = create();
    for (const id of range(100)) index.setBox(id, [0, id * 0.1], { x: 1, y: (id + 1) * 0.1 });
    index.build(100);
    expect(index.pairs().count).toBe(99);
    for (const id of range(99)) expect(index.raycast([-1, (id + 1) * 0.1], [1, 0]).count).toBe(2);
  });

  it('takes in both corners, by no more than a few roundings', () => {
    const f = Math.fround;
    const random = new Random(1);
    const index = create();
    const faults = times(5000, () => {
      const some = () =>
        f(random.pick([0, 1e18, 1e-45, random.magnitude(-40, 18), random.real(0, 9)]) * random.pick([-1, 1]));
      const [low, high] = [some(), some()].sort((a, b) => a - b);
      index.setBox(0, [low, 0], [high, 0]);
      index.insert(0);
      const [lo, hi] = [-1, 1].map((side) => f(index.positions[0] + side * index.halfSizes[0]));
      const slack = 2 ** -21 * Math.max(-low, high, 1e-38);
      return lo <= low && hi >= high && low - lo <= slack && hi - high <= slack ? [] : [low, high];
    });
    expect(faults.flat()).toEqual([]);
  });

  it.each([
    [{ axes: 'xyz', stride: 5, offset: 1 }, [6, 7, 8], [2, 4, 6], [1, 2, 3]],
    [{ axes: 'xz', layout: 'planar' }, [1, 101, 201], [2, 0, 6], [1, 0, 3]],
  ])('writes the indexed axes of %j', (options, places, centre, halfSize) => {
    const index = create(options);
    index.setBox(1, [1, 2, 3], [3, 6, 9]);
    expect(places.map((place) => index.positions[place])).toEqual(centre);
    expect([...index.halfSizes.subarray(3, 6)]).toEqual(halfSize);
  });

  it.each([
    [{}, [100, [0, 0], [1, 1]], /id must be/],
    [{}, [0, [2, 2], [3, 1]], /min\.y must be at most max\.y/],
    [{}, [0, [2, 2], [3, Infinity]], /max\.y/],
    [{ shape: 'sphere' }, [0, [2, 2], [3, 3]], /shape must be 'box' for setBox, but is '/],
  ])('on %j refuses %j, and writes nothing', (options, args, message) => {
    const index = create(options);
    expect(() => index.setBox(...args)).toThrow(message);
    expect(index.positions.some(Boolean)).toBe(false);
  });
});
