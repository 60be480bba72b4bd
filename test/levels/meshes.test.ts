import { load } from 'nearfield';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';

const { simd: spatial } = released;

// A square at y = 0, cut along x = z, whose front is up.
const CORNERS = [0, 0, 0, 3, 0, 0, 3, 0, 3, 0, 0, 3];
const INDICES = [0, 2, 1, 0, 3, 2];
const UNINDEXED = INDICES.flatMap((i) => CORNERS.slice(3 * i, 3 * i + 3));
const interleaved = (padding) =>
  [0, 1, 2, 3].flatMap((i) => [NaN, NaN, ...CORNERS.slice(3 * i, 3 * i + 3), NaN]).slice(0, 23 + padding);

describe('createMesh', () => {
  it.each([
    ['plain arrays', [CORNERS, INDICES]],
    ['16-bit indices', [Float32Array.from(CORNERS), Uint16Array.from(INDICES)]],
    ['doubles and 32-bit indices', [Float64Array.from(CORNERS), Uint32Array.from(INDICES)]],
    ['no indices', [UNINDEXED]],
    ["three.js's null for none", [Int16Array.from(UNINDEXED), null]],
    ['an unused vertex that is not a number', [[...CORNERS, NaN, 0, 0], INDICES]],
    ['interleaved vertices', [interleaved(1), INDICES, { stride: 6, offset: 2 }]],
    ['interleaved vertices that end with a position', [interleaved(0), INDICES, { stride: 6, offset: 2 }]],
  ])('makes the same triangles of %s', (_, args) => {
    const mesh = spatial.createMesh(...args);
    expect([mesh.size, ...mesh.vertices]).toEqual([2, ...UNINDEXED]);
  });

  it.each([2, -2])('applies a matrix, and keeps the front under a scale of %d', (scale) => {
    const matrix = new Matrix4()
      .makeRotationY(1)
      .scale(new Vector3(scale, 1, 3))
      .setPosition(5, 6, 7);
    const mesh = spatial.createMesh(CORNERS, INDICES, { matrix: matrix.elements });
    const above = new Vector3(2, 4, 1).applyMatrix4(matrix);
    expect(mesh.raycast(above, [0, -1, 0], { backfaces: false }).toJSON()).toEqual({
      count: 1,
      ids: [0],
      distances: [4],
    });
  });

  it('makes a navigation mesh on two axes', () => {
    expect([...spatial.createMesh(CORNERS, INDICES, { axes: 'xz' }).withinRadius([1, 50, 2], 0)]).toEqual([
      1,
    ]);
    expect([
      ...spatial.createMesh([0, 0, 3, 0, 3, 3], null, { structure: 'quadtree' }).withinRadius([2, 1], 0),
    ]).toEqual([0]);
  });

  it.each([
    [[CORNERS, [0, 1, 4]], /indices\[2\] must be the number of a vertex: an integer from 0 to 3, but is 4/],
    [[CORNERS, [0, -1, 2]], /indices\[1\] must be .*, but is -1/],
    [[CORNERS, [0, 1.5, 2]], /indices\[1\] must be .*, but is 1.5/],
    [[CORNERS, [0, 1]], /indices\.length must be a multiple of 3, but is 2/],
    [[CORNERS], /with no indices, the count of vertices must be a multiple of 3, but is 4/],
    [[CORNERS.slice(1), INDICES], /vertices\.length must be a multiple of 3, but is 11/],
    [[CORNERS.with(7, NaN), INDICES], /y of vertex 2 must be finite.*, but is NaN/],
    [
      [CORNERS.with(7, Infinity), INDICES, { matrix: new Matrix4().elements }],
      /y of vertex 2 must be finite.*, but is Infinity/,
    ],
    [
      [CORNERS, INDICES, { matrix: new Matrix4().makeScale(1e18, 1, 1).elements }],
      /vertex 2 times the matrix must be finite/,
    ],
    [
      [CORNERS, INDICES, { matrix: new Matrix4() }],
      /matrix must be 16 numbers in column order, such as the `elements`/,
    ],
    [[CORNERS, INDICES, { matrix: new Matrix4().elements.with(3, NaN) }], /matrix\[3\] must be finite/],
    [[{ array: CORNERS }], /vertices must be an array or typed array of numbers, such as the `array`/],
    [[UNINDEXED, { axes: 'xz' }], /indices must be undefined or an array/],
    [[CORNERS, INDICES, { stride: 2 }], /stride must be an integer from 3/],
    [[CORNERS, INDICES, { itemSize: 3 }], /itemSize \(3\) is not an option of createMesh/],
    [[new Array(9e7)], /the count of triangles must be at most 8388608/],
  ])('refuses what it cannot read, by its place: %#', (args, message) => {
    expect(() => spatial.createMesh(...args)).toThrow(message);
  });
});

describe.each(Object.entries(released))('on %s, triangles', (_, spatial) => {
  const square = spatial.createMesh(CORNERS, INDICES);

  it('stop a ray through a shared edge', () => {
    const hits = square.raycast([0.1, 2, 0.7], [1, -2, 0.4], { limit: 1, normals: true });
    expect([hits.distance(0), ...hits.normals]).toEqual([expect.closeTo(2.27156, 5), 0, 1, 0]);
  });

  it('may be tiny or collapsed', () => {
    const tiny = spatial.createMesh([0, 0, 0, 1e-4, 0, 0, 0, 1e-4, 0]);
    expect([...tiny.raycast([2e-5, 2e-5, 1], [0, 0, -1]).distances]).toEqual([1]);
    const line = spatial.createMesh([0, 0, 0, 1, 0, 0, 2, 0, 0]);
    expect([...line.nearest([1.5, 3, 4], 1).distances]).toEqual([5]);
    expect([...line.raycast([1.5, 3, 4], [0, -3, -4]).distances]).toEqual([5]);
  });

  it('are hit edge on, and from 1e9 away', () => {
    expect(square.raycast([-2, 0, 1], [1, 0, 0]).toJSON()).toEqual({
      count: 2,
      ids: [1, 0],
      distances: [2, 3],
    });
    expect([...square.sweep([2, 1e9, 2.9], [2, -1e-3, 2.9])]).toEqual([1]);
    expect([...square.sweep([2, 1e9, 2.9], [2, 1e-3, 2.9])]).toEqual([]);
  });

  it('have two sides, unless backfaces are skipped', () => {
    const [above, below] = [
      [2, 1, 1],
      [2, -1, 1],
    ];
    expect([...square.sweep(below, above, { normals: true }).normals]).toEqual([0, -1, 0]);
    expect(square.sweep(below, above, { backfaces: false, radius: 0.1 }).count).toBe(0);
    expect(square.raycast(below, [0, 1, 0], { backfaces: false }).count).toBe(0);
    expect([
      ...square.sweepEach([...above, ...below], [...below, ...above], { backfaces: false }).offsets,
    ]).toEqual([0, 1, 1]);
    expect(() => spatial.createWalls([]).raycast([0, 0], [1, 0], { backfaces: false })).toThrow(
      /backfaces must be left out/,
    );
  });

  it('give a point that is on them the normal of their winding', () => {
    const flipped = spatial.createMesh(CORNERS, INDICES.toReversed());
    for (const [mesh, y] of [
      [square, 1],
      [flipped, -1],
    ]) {
      expect([...mesh.nearest([2, 0, 1], 1, { normals: true }).normals]).toEqual([0, y, 0]);
      expect([...mesh.raycast([2, 0, 1], [0, 1, 0], { normals: true }).normals]).toEqual([0, y, 0]);
    }
  });
});

describe('an index of triangles or capsules', () => {
  it('names the vertex that is invalid, and changes nothing', () => {
    const mesh = spatial.createMesh(CORNERS, INDICES);
    mesh.vertices.fill(50, 0, 9);
    mesh.vertices[14] = NaN;
    for (const change of [() => mesh.update(), () => mesh.update(1), () => mesh.save()])
      expect(change).toThrow(/z of vertex 1 of item 1 must be finite.*, but is NaN/);
    expect([...mesh.nearest([2, 1, 1], 1).distances]).toEqual([1]);
    const walls = spatial.createWalls([[0, 0, 1, 1]]);
    walls.radii[0] = -1;
    expect(() => walls.update()).toThrow(/the radius of item 0 must be/);
  });

  it('is built from a list of vertices, and takes no layout', () => {
    const index = spatial.createIndex({ capacity: 3, shape: 'triangle', axes: 'xyz' });
    index.buildFrom(UNINDEXED);
    expect([index.size, index.closest([1, 1, 2])]).toEqual([2, 1]);
    expect(() => index.buildFrom(CORNERS)).toThrow(/points\.length must be a multiple of 9/);
    expect(() => spatial.createIndex({ capacity: 1, shape: 'capsule', stride: 8 })).toThrow(
      /stride \(8\) is not an option of shape 'capsule'/,
    );
  });

  it('reports a forgotten update, and a write to replaced vertices', async () => {
    const mesh = (await load({ debug: true })).createMesh(CORNERS, INDICES);
    const { vertices } = mesh;
    vertices[16] = 1;
    expect(() => mesh.closest([0, 0, 0])).toThrow(/y of vertex 2 of item 1 is 1, but was 0/);
    mesh.reserve(100_000);
    vertices[0] = 7;
    expect(() => mesh.update()).toThrow(/vertices\[0\] was set to 7 .* read index\.vertices again/);
  });
});
