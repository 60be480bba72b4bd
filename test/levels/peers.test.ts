// A three.js geometry gives the same answers here as in three-mesh-bvh and in Rapier.
import rapier from '@dimforge/rapier3d-simd-compat';
import { DoubleSide, FrontSide, Ray, TorusKnotGeometry, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, it } from 'vitest';
import { released } from '../support/backends.js';
import { Random, times } from '../support/random.js';

const geometry = new TorusKnotGeometry(10, 3, 64, 8);
const [vertices, indices] = [geometry.attributes.position.array, geometry.index.array];
const mesh = released.simd.createMesh(vertices, indices);

const random = new Random(1);
const place = (size) => new Vector3(...times(3, () => Math.fround(random.real(-size, size))));
const rays = times(400, () => place(25)).map((origin) => new Ray(origin, place(8).sub(origin).normalize()));
const near = (numbers, digits) => [...numbers].map((x) => expect.closeTo(x, digits));

describe('three-mesh-bvh', () => {
  // Without `indirect` it would reorder the faces.
  const tree = new MeshBVH(geometry, { indirect: true });

  it.each([true, false])('hits the same faces, with backfaces: %s', (backfaces) => {
    let count = 0;
    for (const ray of rays) {
      const expected = tree
        .raycast(ray, backfaces ? DoubleSide : FrontSide)
        .sort((a, b) => a.distance - b.distance);
      const hits = mesh.raycast(ray.origin, ray.direction, { backfaces, normals: true });
      const facing = ({ face: { normal } }) =>
        normal.multiplyScalar(-Math.sign(normal.dot(ray.direction))).toArray();
      expect([...hits.ids]).toEqual(expected.map((hit) => hit.faceIndex));
      expect([...hits.distances]).toEqual(
        near(
          expected.map((hit) => hit.distance),
          4,
        ),
      );
      expect([...hits.normals]).toEqual(near(expected.flatMap(facing), 5));
      count += hits.count;
    }
    expect(count).toBeGreaterThan(300);
  });

  it('finds the same nearest points', () => {
    for (const { origin } of rays) {
      const { point, distance } = tree.closestPointToPoint(origin);
      const hits = mesh.nearest(origin, 1, { normals: true });
      expect(hits.distance(0)).toBeCloseTo(distance, 4);
      const own = origin.clone().addScaledVector(new Vector3(...hits.normals), -hits.distance(0));
      expect(own.distanceTo(point)).toBeLessThan(0.01);
    }
  });
});

describe('Rapier', async () => {
  await rapier.init();
  const collider = new rapier.World({ x: 0, y: 0, z: 0 }).createCollider(
    rapier.ColliderDesc.trimesh(vertices, Uint32Array.from(indices)),
  );
  const [unturned, still] = [{ x: 0, y: 0, z: 0, w: 1 }, new Vector3()];

  it('stops rays and balls at the same distances', () => {
    for (const { origin, direction } of rays) {
      const thin = mesh.raycast(origin, direction, { limit: 1 });
      expect(thin.count ? thin.distance(0) : -1).toBeCloseTo(
        collider.castRay(new rapier.Ray(origin, direction), 100, true),
        3,
      );
      const thick = mesh.raycast(origin, direction, { limit: 1, radius: 1, normals: true });
      const hit = collider.castShape(still, new rapier.Ball(1), origin, unturned, direction, 0, 100, true);
      expect(thick.count).toBe(+!!hit);
      // Its search ends within a distance of the surface, which is a long way along a path that grazes.
      if (hit)
        expect(
          (thick.distance(0) - hit.time_of_impact) * direction.dot(new Vector3(...thick.normals)),
        ).toBeCloseTo(0, 2);
    }
  });

  it('finds the same gaps to capsules', () => {
    const capsules = released.simd.createIndex({ capacity: 1, shape: 'capsule', axes: 'xyz' });
    capsules.radii[0] = 0.25;
    for (const { origin } of rays) {
      capsules.buildFrom([origin.x, origin.y - 1, origin.z, origin.x, origin.y + 1, origin.z]);
      const gap = -Math.max(...capsules.pairs({ against: mesh, distance: 30, contacts: true }).depths);
      if (gap <= 0) continue;
      // Its search stops a little short, and so gives a little too much.
      const { distance } = collider.contactShape(new rapier.Capsule(1, 0.25), origin, unturned, 30);
      expect(distance - gap).toBeGreaterThan(-1e-4);
      expect(distance - gap).toBeLessThan(0.002 * (1 + gap));
    }
  });
});
