import { frustumPlanes } from 'nearfield';
import * as THREE from 'three';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { built, idsOf, scene } from '../support/fixtures.js';
import { cross, structuresFor } from '../support/matrix.js';
import { Random, range, times } from '../support/random.js';

const vector = (numbers: number[]) => new THREE.Vector3(...numbers.map(Math.fround));
const items = scene('uniform', 3000, 'xyz');
const ids = range(items.length);
const spheres = items.map((it) => new THREE.Sphere(vector(it.centre), Math.fround(it.radius)));
const boxes = items.map((it) =>
  new THREE.Box3().setFromCenterAndSize(vector(it.centre), vector(it.halfSize).multiplyScalar(2)),
);
const indexesOf = (shape) =>
  structuresFor('xyz').map((structure) => built({ structure, shape, axes: 'xyz' }, items));

const DEPTHS = { webgl: THREE.WebGLCoordinateSystem, webgpu: THREE.WebGPUCoordinateSystem };
const CAMERAS = {
  perspective: () => new THREE.PerspectiveCamera(60, 16 / 9, 90, 600),
  orthographic: () => new THREE.OrthographicCamera(-200, 200, 150, -150, 90, 600),
};

function viewProjection(lens: string, depth: string, random: Random) {
  const camera = CAMERAS[lens]();
  camera.coordinateSystem = DEPTHS[depth];
  camera.position.copy(vector(times(3, () => random.real(-400, 400))));
  camera.lookAt(0, 0, 0);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
}

describe('culling', () => {
  const SEES = {
    point: (frustum, id) => frustum.containsPoint(spheres[id].center),
    sphere: (frustum, id) => frustum.intersectsSphere(spheres[id]),
    box: (frustum, id) => frustum.intersectsBox(boxes[id]),
  };

  it.each(cross({ shape: Object.keys(SEES), lens: Object.keys(CAMERAS), depth: Object.keys(DEPTHS) }))(
    'keeps what Frustum keeps: $shape, $lens, $depth',
    ({ shape, lens, depth }) => {
      const matrix = viewProjection(lens, depth, new Random(11));
      const frustum = new THREE.Frustum().setFromProjectionMatrix(matrix, DEPTHS[depth]);
      const expected = ids.filter((id) => SEES[shape](frustum, id));
      expect(expected.length).toBeGreaterThan(100);
      const planes = frustumPlanes(matrix.elements, { depth });
      for (const index of indexesOf(shape)) expect(idsOf(index.withinPlanes(planes))).toEqual(expected);
    },
  );

  it("takes 'webgl' depth by default, and fills `out`", () => {
    const { elements } = viewProjection('perspective', 'webgl', new Random(1));
    const out = new Float32Array(24);
    expect(frustumPlanes(elements, { out })).toBe(out);
    expect(out).toEqual(new Float32Array(frustumPlanes(elements, { depth: 'webgl' })));
    expect(out).not.toEqual(new Float32Array(frustumPlanes(elements, { depth: 'webgpu' })));
  });

  it.each([[new Float64Array(24)], [Array(24).fill(0)], [[]]])('fills an `out` of doubles too', (out) => {
    const { elements } = viewProjection('perspective', 'webgl', new Random(1));
    expect(frustumPlanes(elements, { out })).toBe(out);
    expect(Float32Array.from(out)).toEqual(frustumPlanes(elements));
  });

  it('reads the instance matrices of a mesh in place', () => {
    const index = released.simd.createIndex({ capacity: 50, axes: 'xyz', stride: 16, offset: 12 });
    const mesh = new THREE.InstancedMesh(undefined, undefined, 50);
    mesh.instanceMatrix = new THREE.InstancedBufferAttribute(index.positions, 16);
    times(50, (id) =>
      mesh.setMatrixAt(id, new THREE.Matrix4().makeRotationY(id).setPosition(spheres[id].center)),
    );
    index.build(50);
    expect(times(50, (id) => index.closest(spheres[id].center))).toEqual(range(50));
  });
});

describe('picking', () => {
  const ENTERS = {
    sphere: [spheres, (ray, sphere) => ray.intersectSphere(sphere, new THREE.Vector3())],
    box: [boxes, (ray, box) => ray.intersectBox(box, new THREE.Vector3())],
  };

  it.each(Object.keys(ENTERS))('hits what Ray hits, at its distance: %s', (shape) => {
    const [solids, enter] = ENTERS[shape];
    const random = new Random(12);
    const indexes = indexesOf(shape);
    for (const target of spheres.slice(0, 25)) {
      const origin = vector(times(3, () => random.real(-600, 600)));
      const direction = target.center.clone().sub(origin);
      const ray = new THREE.Ray(origin, direction.clone().normalize());
      // From inside, three.js gives the way out; nearfield gives 0.
      const expected = solids
        .map((solid, id) => [id, solid.containsPoint(origin) ? 0 : enter(ray, solid)?.distanceTo(origin)])
        .filter(([, distance]) => distance !== undefined)
        .sort((a, b) => a[1] - b[1]);
      for (const index of indexes) {
        const hits = index.raycast(origin, direction);
        expect(idsOf(hits)).toEqual(expected.map(([id]) => id));
        expected.forEach(([, distance], i) => expect(hits.distance(i)).toBeCloseTo(distance, 2));
      }
    }
  });
});
