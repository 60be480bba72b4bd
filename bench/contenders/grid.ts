/** The hand-written grid on the rows that games use it for. Where items move, it is rebuilt every frame. */
import { GridFlock } from '../games/flock-grid.js';
import { interest, INTEREST_SIDE } from '../games/interest.js';
import { GridSurvivors } from '../games/survivors-grid.js';
import { CircleGrid } from '../grids/circle-grid.js';
import { PointGrid } from '../grids/point-grid.js';
import type { World } from '../harness/world.js';
import { WallGrid } from '../levels/wall-grid.js';
import { ObjectGame } from '../objects/game.js';
import { ObjectGrid } from '../objects/grid.js';
import { SIDE } from '../scenes/motion.js';
import { GridSight } from '../sight/grid.js';
import { pairing, squaredGapToWall, Sweeper } from './exact.js';
import { tagRows, type Player } from './player.js';

function sweeps(world: World, cellSize: number): Player {
  const grid = new CircleGrid(world.scene.radii!, SIDE, cellSize);
  const { circles, ids, ranges } = grid;
  grid.build(world.positions);
  return new Sweeper(world, (x, y, halfX, halfY, to) => {
    for (let i = 0, length = grid.search(x, y, halfX, halfY); i < length; i += 2) {
      for (let slot = ranges[i], end = ranges[i + 1]; slot < end; slot++)
        to.offer(ids[slot], circles[3 * slot], circles[3 * slot + 1], circles[3 * slot + 2]);
    }
  });
}

function against({ positions, scene, task }: World, cellSize: number): Player {
  const walls = scene.walls!;
  const grid = new CircleGrid(scene.radii!, SIDE, cellSize);
  const { circles, ids, ranges } = grid;
  return pairing((pairs) => {
    grid.build(positions);
    for (let wall = 0; wall < task.queries; wall++) {
      const halfX = Math.abs(walls[5 * wall + 2] * walls[5 * wall + 3]);
      const halfY = Math.abs(walls[5 * wall + 2] * walls[5 * wall + 4]);
      for (
        let i = 0, length = grid.search(walls[5 * wall], walls[5 * wall + 1], halfX, halfY);
        i < length;
        i += 2
      ) {
        for (let slot = ranges[i], end = ranges[i + 1]; slot < end; slot++) {
          const radius = circles[3 * slot + 2];
          if (squaredGapToWall(walls, wall, circles[3 * slot], circles[3 * slot + 1]) <= radius * radius)
            pairs.pushPair(ids[slot], task.count + wall);
        }
      }
    }
  });
}

export function play(world: World, cellSize: number): Player {
  const { positions, task, scene } = world;
  const { work, count, k, reach, queries } = task;
  if (work === 'survivors') return new GridSurvivors(scene.arena!, world, cellSize);
  if (work === 'flock') return new GridFlock(world, cellSize);
  if (work === 'slide') return new WallGrid(world, cellSize);
  if (work === 'sight') return new GridSight(world, cellSize);
  if (work === 'objects')
    return new ObjectGame(world, (listener) => new ObjectGrid(world, cellSize, listener));
  if (work === 'sweep') return sweeps(world, cellSize);
  if (work === 'against') return against(world, cellSize);
  if (work === 'interest') {
    const grid = new PointGrid(count, cellSize, 0, INTEREST_SIDE);
    return interest(task, (changes) => {
      grid.build(positions);
      for (let player = 0; player < queries; player++) {
        changes.track(
          player,
          grid.found,
          grid.within(positions[2 * player], positions[2 * player + 1], reach),
        );
      }
    });
  }
  // Clumps reach a little past the scene's square.
  const margin = task.scene === 'uniform' ? 0 : 50;
  const grid = new PointGrid(count, cellSize, -margin, SIDE + margin);
  if (work === 'crowd') {
    const found = new Uint32Array(count * k);
    return {
      run() {
        grid.build(positions);
        grid.neighbors(k, found);
      },
      answer: () => found,
    };
  }
  if (work === 'radius-each') {
    const offsets = new Uint32Array(queries + 1);
    return {
      run() {
        grid.build(positions);
        world.places.forEach(({ x, y }, row) => (offsets[row + 1] = grid.within(x, y, reach, offsets[row])));
      },
      answer: () => tagRows(offsets, grid.found, count),
    };
  }
  let length = 0;
  return {
    run() {
      grid.build(positions);
      length = grid.pairs(reach);
    },
    answer: () => grid.found.subarray(0, length),
  };
}
