/** The hand-written grid on the crowd and pair rows and the games. It is rebuilt every frame. */
import { interest, INTEREST_SIDE } from '../games/interest.js';
import { GridSurvivors } from '../games/survivors-grid.js';
import { PointGrid } from '../grids/point-grid.js';
import type { World } from '../harness/world.js';
import { SIDE } from '../scenes/motion.js';
import type { Player } from './player.js';

export function play(world: World, cellSize: number): Player {
  const { positions, task, scene } = world;
  const { work, count, k, reach, queries } = task;
  if (work === 'survivors') return new GridSurvivors(scene.arena!, world, cellSize);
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
  let length = 0;
  return {
    run() {
      grid.build(positions);
      length = grid.pairs(reach);
    },
    answer: () => grid.found.subarray(0, length),
  };
}
