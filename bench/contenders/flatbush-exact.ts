/** flatbush as the broad phase of exact tests in JavaScript: sweeps, walls and turned boxes. */
import Flatbush from 'flatbush';
import type { World } from '../harness/world.js';
import { gapBetweenBoxes, pairing, squaredGapToWall, Sweeper } from './exact.js';
import type { IdList, Player } from './player.js';

/** Covers the rounding of bounds to float32. */
const MARGIN = 2 ** -13;

function add(index: Flatbush, x: number, y: number, halfX: number, halfY: number): void {
  index.add(x - halfX - MARGIN, y - halfY - MARGIN, x + halfX + MARGIN, y + halfY + MARGIN);
}

export function sweeps(world: World, nodeSize?: number): Player {
  const { positions } = world;
  const radii = world.scene.radii!;
  const index = new Flatbush(radii.length, nodeSize, Float32Array);
  radii.forEach((radius, id) => add(index, positions[2 * id], positions[2 * id + 1], radius, radius));
  index.finish();
  const offer = (id: number): boolean => {
    sweeper.offer(id, positions[2 * id], positions[2 * id + 1], radii[id]);
    return false;
  };
  const sweeper: Sweeper = new Sweeper(world, (x, y, halfX, halfY) =>
    index.search(x - halfX, y - halfY, x + halfX, y + halfY, offer),
  );
  return sweeper;
}

/** The walls stand still, so their index is built once, and each circle asks it. */
export function against({ positions, scene, task }: World, nodeSize?: number): Player {
  const walls = scene.walls!;
  const radii = scene.radii!;
  const index = new Flatbush(task.queries, nodeSize, Float32Array);
  for (let at = 0; at < walls.length; at += 5) {
    const [x, y, half, cos, sin] = walls.subarray(at, at + 5);
    add(index, x, y, half * Math.abs(cos), half * Math.abs(sin));
  }
  index.finish();
  let id = 0;
  let pairs: IdList;
  const test = (wall: number): boolean => {
    if (squaredGapToWall(walls, wall, positions[2 * id], positions[2 * id + 1]) <= radii[id] * radii[id])
      pairs.pushPair(id, task.count + wall);
    return false;
  };
  return pairing((list) => {
    pairs = list;
    for (id = 0; id < task.count; id++) {
      const x = positions[2 * id];
      const y = positions[2 * id + 1];
      index.search(x - radii[id], y - radii[id], x + radii[id], y + radii[id], test);
    }
  });
}

export function orientedPairs(world: World, nodeSize?: number): Player {
  const { positions, scene, task } = world;
  const halves = scene.halfSizes!;
  const turns = scene.rotations!;
  const extents = new Float32Array(2 * task.count);
  let asker = 0;
  let pairs: IdList;
  const test = (id: number): boolean => {
    if (id > asker && gapBetweenBoxes(world, asker, id) <= 0) pairs.pushPair(asker, id);
    return false;
  };
  return pairing((list) => {
    const index = new Flatbush(task.count, nodeSize, Float32Array);
    for (let i = 0; i < positions.length; i += 2) {
      const cos = Math.abs(turns[i]);
      const sin = Math.abs(turns[i + 1]);
      extents[i] = cos * halves[i] + sin * halves[i + 1];
      extents[i + 1] = sin * halves[i] + cos * halves[i + 1];
      add(index, positions[i], positions[i + 1], extents[i], extents[i + 1]);
    }
    index.finish();
    pairs = list;
    // Asking in the tree's own order keeps the cache warm.
    for (asker of index.search(-Infinity, -Infinity, Infinity, Infinity)) {
      const i = 2 * asker;
      const x = positions[i];
      const y = positions[i + 1];
      index.search(x - extents[i], y - extents[i + 1], x + extents[i], y + extents[i + 1], test);
    }
  });
}
