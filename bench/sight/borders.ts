/** For the judge: whether rounding or a tie can explain two different targets for one unit. */
import { Line3 } from 'three/src/math/Line3.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { World } from '../harness/world.js';
import { HALF_ANGLE } from '../scenes/units.js';

function pointOf(array: Float32Array, i: number): Vector3 {
  return new Vector3(array[2 * i], array[2 * i + 1], 0);
}

function sideOf({ start, end }: Line3, point: Vector3): number {
  return end.clone().sub(start).cross(point.clone().sub(start)).z;
}

/** How far apart two segments are. If they cross, it is the least move of an end that parts them, negated. */
function clearance(a: Line3, b: Line3): number {
  const gaps = (line: Line3, { start, end }: Line3): number[] =>
    [start, end].map((it) => line.closestPointToPoint(it, true, new Vector3()).distanceTo(it));
  const parts = (line: Line3, { start, end }: Line3): boolean => sideOf(line, start) * sideOf(line, end) < 0;
  return Math.min(...gaps(a, b), ...gaps(b, a)) * (parts(a, b) && parts(b, a) ? -1 : 1);
}

/** The distance by which `target` is in sight, which is negative if it is not. Teams and range are exact. */
function marginOf({ positions, scene, task }: World, unit: number, target: number): number {
  const { teams, facings, walls } = scene.battle!;
  const line = new Line3(pointOf(positions, unit), pointOf(positions, target));
  if (teams[target] !== 1 - teams[unit] || line.distance() > task.reach) return -Infinity;
  const turn = line.delta(new Vector3()).angleTo(pointOf(facings, unit));
  let margin = (HALF_ANGLE - turn) * line.distance();
  for (let end = 0; end < walls.length / 2; end += 2)
    margin = Math.min(margin, clearance(line, new Line3(pointOf(walls, end), pointOf(walls, end + 1))));
  return margin;
}

/** `targets` are two ids, of which one may be -1 for none. */
export function areBothFair(world: World, unit: number, targets: number[], rounding: number): boolean {
  const from = pointOf(world.positions, unit);
  const [near, far] = targets
    .map((id) =>
      id === -1
        ? { square: Infinity, margin: 0 }
        : { square: pointOf(world.positions, id).distanceToSquared(from), margin: marginOf(world, unit, id) },
    )
    .sort((a, b) => a.square - b.square);
  if (Math.min(near.margin, far.margin) < -rounding) return false;
  return near.square === far.square || near.margin <= rounding;
}
