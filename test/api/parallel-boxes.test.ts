// Two long beams that cross edge to edge at a tiny angle, where the one axis that parts them is hard to find.
import * as THREE from 'three';
import { describe, expect, it } from 'vitest';
import { built } from '../support/fixtures.js';
import { item } from '../support/items.js';
import { Random, times } from '../support/random.js';

const HALF_SIZE = [100, 0.25, 0.25];
const [X, Y, Z] = times(3, (axis) => new THREE.Vector3().setComponent(axis, 1));
const about = (axis, angle) => new THREE.Quaternion().setFromAxisAngle(axis, angle);

/** Each is rolled so that an edge faces the other, and then the whole scene is turned at random. */
function beams(random, angle, gap) {
  const scene = new THREE.Quaternion(...times(4, () => random.bell())).normalize();
  return [0, 1].map((i) => {
    const centre = Y.clone().multiplyScalar(i * (Math.SQRT1_2 + gap));
    const turn = about(Y, i * angle).multiply(about(X, Math.PI / 4));
    return {
      ...item(centre.applyQuaternion(scene).toArray().map(Math.fround), HALF_SIZE),
      rotation: turn.premultiply(scene).toArray().map(Math.fround),
    };
  });
}

/** In float64: how far the two must move to part, by the shadows of their corners on every separating axis. */
function depthOf(pair) {
  const turns = pair.map(({ rotation }) => new THREE.Quaternion(...rotation).normalize());
  const [axesA, axesB] = turns.map((turn) => [X, Y, Z].map((axis) => axis.clone().applyQuaternion(turn)));
  const corners = pair.map(({ centre }, i) =>
    times(8, (bits) =>
      new THREE.Vector3(...HALF_SIZE.map((half, axis) => ((bits >> axis) & 1 ? half : -half)))
        .applyQuaternion(turns[i])
        .add(new THREE.Vector3(...centre)),
    ),
  );
  const crosses = axesA.flatMap((a) => axesB.map((b) => a.clone().cross(b).normalize()));
  const overlaps = [...axesA, ...axesB, ...crosses.filter((axis) => axis.length())].map((axis) => {
    const [a, b] = corners.map((points) => points.map((point) => point.dot(axis)));
    return Math.min(Math.max(...a) - Math.min(...b), Math.max(...b) - Math.min(...a));
  });
  return Math.min(...overlaps);
}

describe.each([1e-2, 1e-3, 1e-4, 1e-5, 1e-6, Math.PI - 1e-4])('beams that cross at %d radians', (angle) => {
  const depthsAt = (gap) => {
    const random = new Random(1);
    return times(300, () => {
      const pair = beams(random, angle, gap);
      const index = built({ shape: 'oriented-box', axes: 'xyz' }, pair);
      const [found] = index.pairs({ contacts: true }).depths;
      index.dispose();
      return { found, expected: depthOf(pair) };
    });
  };

  it('are no pair across a gap of 0.002', () => {
    expect(depthsAt(0.002).filter(({ found }) => found !== undefined)).toEqual([]);
  });

  it.each([0.002, 0.02])('have a depth of %d to within 1e-4', (depth) => {
    const errors = depthsAt(-depth).map(({ found, expected }) => Math.abs(found - expected));
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });
});

it('finds the same depth whichever box comes first', () => {
  const random = new Random(9);
  times(200, () => {
    const pair = beams(random, random.real(0.01, 1), -0.1);
    const depthWith = (items) =>
      built({ shape: 'oriented-box', axes: 'xyz' }, items).pairs({ contacts: true }).depth(0);
    expect(depthWith(pair)).toBe(depthWith(pair.toReversed()));
  });
});
