// Oriented boxes against three.js's geometry, which works in float64. Cases that a nudge would decide are left out.
import * as THREE from 'three';
import { OBB } from 'three/addons/math/OBB.js';
import { describe, expect, it } from 'vitest';
import { built, idsOf } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, range, times } from '../support/random.js';

const NUDGE = 1e-3;
const NUDGES = range(6).map((i) => new THREE.Vector3().setComponent(i >> 1, i & 1 ? NUDGE : -NUDGE));

const vector = (numbers) => new THREE.Vector3(...Array.from(numbers, Math.fround));
const random = new Random(5);
const somewhere = (side) => vector(times(3, () => random.real(-side, side)));
const anyTurn = () => times(4, () => random.bell());
const common = anyTurn();

function obbOf({ centre, halfSize, rotation }) {
  const turn = new THREE.Quaternion(...rotation.map(Math.fround)).normalize();
  const matrix = new THREE.Matrix3().setFromMatrix4(new THREE.Matrix4().makeRotationFromQuaternion(turn));
  return new OBB(vector(centre), vector(halfSize), matrix);
}

const moved = (obb, by) => new OBB(obb.center.clone().add(by), obb.halfSize, obb.rotation);
const gapTo = (obb, point) => obb.clampPoint(point, new THREE.Vector3()).distanceTo(point);

/** Whether they touch, or `undefined` if a nudge would change that. */
function surelyTouch(a, b) {
  const touch = a.intersectsOBB(b, 1e-12);
  return NUDGES.every((by) => a.intersectsOBB(moved(b, by), 1e-12) === touch) ? touch : undefined;
}

const size = () => random.real(0.5, 5);
const KINDS = {
  'at any angle': () => [times(3, size), anyTurn()],
  'of no thickness': () => [times(3, size).with(random.int(0, 2), 0), anyTurn()],
  'with parallel edges': () => [times(3, size), common],
  'with nearly parallel edges': () => [
    times(3, size),
    common.map((x) => x + random.bell() * random.magnitude(-8, -2)),
  ],
};

describe.each(Object.keys(KINDS))('boxes %s', (kind) => {
  const items = times(100, () => {
    const [halfSize, rotation] = KINDS[kind]();
    return { ...item(somewhere(12).toArray(), halfSize), rotation };
  });
  const ids = range(items.length);
  const boxes = items.map(obbOf);
  const index = built({ shape: 'oriented-box', axes: 'xyz', structure: 'bvh' }, items);

  function expectSure(found: number[], verdicts: (boolean | undefined)[]) {
    expect(found.filter((id) => verdicts[id] !== undefined)).toEqual(ids.filter((id) => verdicts[id]));
  }

  it('touch as OBBs do', () => {
    const pairs = [...index.pairs()];
    expect(pairs.length).toBeGreaterThan(50);
    for (const a of ids) {
      const verdicts = boxes.map((other) => surelyTouch(boxes[a], other));
      expectSure(
        pairs.flatMap((pair) => (pair[0] === a ? pair[1] : [])),
        verdicts.map((it, b) => b > a && it),
      );
      expectSure(
        idsOf(index.withinOrientedBox(items[a].centre, items[a].halfSize, items[a].rotation)),
        verdicts,
      );
    }
  });

  it('touch a Box3 as OBBs do', () => {
    for (const { centre, halfSize } of items.slice(0, 20)) {
      const box = new THREE.Box3().setFromCenterAndSize(vector(centre), vector(halfSize).multiplyScalar(2));
      const verdicts = boxes.map((other) => surelyTouch(new OBB().fromBox3(box), other));
      expectSure(idsOf(index.withinBox(box.min, box.max)), verdicts);
    }
  });

  it('are just parted by their contacts, and by nothing shorter', () => {
    const contacts = index.pairs({ contacts: true });
    [...contacts].forEach(([a, b], i) => {
      const normal = vector(contacts.normals.subarray(3 * i, 3 * i + 3));
      const touchAfter = (direction, extra) =>
        boxes[a].intersectsOBB(
          moved(boxes[b], direction.clone().setLength(contacts.depth(i) + extra)),
          1e-12,
        );
      expect(normal.length()).toBeCloseTo(1, 5);
      expect(touchAfter(normal, NUDGE)).toBe(false);
      if (contacts.depth(i) > NUDGE)
        expect([normal, somewhere(1)].every((it) => touchAfter(it, -NUDGE))).toBe(true);
    });
  });

  it("are as far from a point as an OBB's nearest point", () => {
    for (const point of times(10, () => somewhere(15))) {
      const { ids: all, distances } = index.nearest(point, Infinity);
      expect(all).toHaveLength(items.length);
      expect(
        Math.max(...[...all].map((id, i) => Math.abs(distances[i] - gapTo(boxes[id], point)))),
      ).toBeLessThan(1e-4);
    }
  });

  it('are kept by a plane if one of their corners is', () => {
    for (const plane of times(10, () => new THREE.Plane(somewhere(1).normalize(), random.real(-9, 9)))) {
      const heights = boxes.map(({ center, halfSize, rotation }) => {
        const corner = (bits) => vector(times(3, (axis) => ((bits >> axis) & 1 ? 1 : -1))).multiply(halfSize);
        return Math.max(
          ...times(8, (bits) => plane.distanceToPoint(corner(bits).applyMatrix3(rotation).add(center))),
        );
      });
      const verdicts = heights.map((height) => (Math.abs(height) < NUDGE ? undefined : height > 0));
      expectSure(idsOf(index.withinPlanes([...plane.normal, plane.constant])), verdicts);
    }
  });

  it('are hit where a Ray hits an OBB', () => {
    for (const origin of times(20, () => vector(somewhere(1).setLength(40)))) {
      const ray = new THREE.Ray(origin, somewhere(8).sub(origin).normalize());
      const expected = boxes.map((box) => box.intersectRay(ray, new THREE.Vector3())?.distanceTo(origin));
      const hits = index.raycast(origin, ray.direction);
      expect(idsOf(hits).sort((a, b) => a - b)).toEqual(ids.filter((id) => expected[id] !== undefined));
      hits.ids.forEach((id, i) => expect(hits.distance(i)).toBeCloseTo(expected[id], 2));
    }
  });

  /** The gap along a line is convex, so thirds find its least. */
  function leastGap(box, path) {
    const gapAt = (t) => gapTo(box, path.at(t, new THREE.Vector3()));
    let [low, high] = [0, 1];
    for (let step = 0; step < 40; step++) {
      const third = (high - low) / 3;
      if (gapAt(low + third) <= gapAt(high - third)) high -= third;
      else low += third;
    }
    return gapAt(low);
  }

  it('stop a ball where it first touches, even if it only grazes or starts inside', () => {
    for (const target of range(40)) {
      const from = target % 4 ? somewhere(20) : boxes[target].center;
      const path = new THREE.Line3(from, somewhere(20));
      const gaps = boxes.map((box) => leastGap(box, path));
      const radius = Math.max(gaps[target] + random.pick([-2, 2]) * NUDGE, 0.25);
      const hits = index.sweep(path.start, path.end, { radius, normals: true });
      expectSure(
        idsOf(hits).sort((a, b) => a - b),
        gaps.map((gap) => (Math.abs(gap - radius) < NUDGE ? undefined : gap < radius)),
      );

      hits.ids.forEach((id, i) => {
        const centre = path.at(hits.distance(i) / path.distance(), new THREE.Vector3());
        const away = centre.clone().sub(boxes[id].clampPoint(centre, new THREE.Vector3()));
        const normal = vector(hits.normals.subarray(3 * i, 3 * i + 3));
        expect(hits.distance(i) ? Math.abs(away.length() - radius) : away.length() - radius).toBeLessThan(
          NUDGE,
        );
        if (away.length() > 0.1) expect(normal.distanceTo(away.normalize())).toBeLessThan(NUDGE);
        if (hits.distance(i)) expect(normal.dot(path.delta(away).normalize())).toBeLessThan(NUDGE);
      });
    }
  });
});

it('picks the plank that a Raycaster does', () => {
  const geometry = new THREE.BoxGeometry(8, 1, 0.2);
  const planks = times(200, () => {
    const mesh = new THREE.Mesh(geometry);
    mesh.position.copy(somewhere(15));
    mesh.quaternion.set(...anyTurn()).normalize();
    mesh.updateMatrixWorld();
    return mesh;
  });
  const items = planks.map((it) => ({
    ...item(it.position.toArray(), [4, 0.5, 0.1]),
    rotation: it.quaternion.toArray(),
  }));
  const index = built({ shape: 'oriented-box', axes: 'xyz' }, items);
  const picks = times(2000, () => {
    const origin = somewhere(1).setLength(60);
    const raycaster = new THREE.Raycaster(origin, somewhere(10).sub(origin).normalize());
    const [ours = -1] = index.raycast(origin, raycaster.ray.direction, { limit: 1 });
    return [ours, planks.indexOf(raycaster.intersectObjects(planks)[0]?.object)];
  });
  expect(picks.filter(([ours, theirs]) => ours !== theirs)).toEqual([]);
  expect(picks.filter(([ours]) => ours >= 0).length).toBeGreaterThan(500);
});
