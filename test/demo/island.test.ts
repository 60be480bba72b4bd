// The three.js page's walker, without a browser. three.js's own geometry is the judge.
import * as THREE from 'three';
import { expect, it } from 'vitest';
import { Island } from '../../examples/demo/three/island.js';
import { BODY, Walker } from '../../examples/demo/three/walker.js';
import { released } from '../support/backends.js';
import { times } from '../support/random.js';

const island = new Island(released.simd);
const { position: corners } = island.mesh.geometry
  .clone()
  .toNonIndexed()
  .applyMatrix4(island.mesh.matrixWorld).attributes;
const triangles = times(corners.count / 3, (i) =>
  new THREE.Triangle().setFromAttributeAndIndices(corners, 3 * i, 3 * i + 1, 3 * i + 2),
);
const at = (x, z) => island.mesh.localToWorld(new THREE.Vector3(x, 0, z));
const levelGap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** From the walker's round foot to the nearest triangle. It is negative if the foot has sunk in. */
function footGap({ mesh }) {
  const foot = mesh.position.clone().setY(mesh.position.y - BODY.height / 2 + BODY.radius);
  const point = new THREE.Vector3();
  const near = triangles.filter(({ a }) => a.distanceToSquared(foot) < 36);
  return Math.min(...near.map((it) => it.closestPointToPoint(foot, point).distanceTo(foot))) - BODY.radius;
}

function walk(walker, place, dt) {
  walker.walkTo(place);
  for (let frame = 0; !walker.isAtRest; frame++) {
    walker.step(dt);
    expect(Math.abs(footGap(walker))).toBeLessThan(0.01);
    expect(frame * dt).toBeLessThan(20);
  }
}

it.each([1 / 60, 0.1])('the walker stays on the ground, up hill and down, in steps of %f s', (dt) => {
  const walker = new Walker(island);
  expect(walker.isAtRest).toBe(true);
  for (const place of [at(-3, -17), at(0, 19), at(-18, 4), at(14, 12)]) {
    walk(walker, place, dt);
    expect(levelGap(walker.mesh.position, place)).toBeLessThan(0.05);
  }
});

it('the walker neither climbs a crag nor walks off the edge', () => {
  const walker = new Walker(island);
  const crag = at(-10, -9);
  walk(walker, crag, 0.05);
  expect(levelGap(walker.mesh.position, crag)).toBeGreaterThan(2);
  expect(levelGap(walker.mesh.position, crag)).toBeLessThan(6);
  walk(walker, at(0, 100), 0.05);
  expect(levelGap(walker.mesh.position, at(0, 21))).toBeLessThan(0.05);
});
