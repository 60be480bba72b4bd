/** `nearfield/objects` on the `objects` row. */
import type { Spatial } from 'nearfield';
import { createCollection } from 'nearfield/objects';
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { ObjectGame, type Ball } from './game.js';

export function playObjects(spatial: Spatial, world: World): Player {
  return new ObjectGame(world, (listener) => {
    const balls = createCollection<Ball>(spatial, { axes: 'xy', radius: (ball) => ball.radius });
    const watcher = balls.watch(listener);
    return {
      add: (ball) => balls.add(ball),
      delete: (ball) => balls.delete(ball),
      step() {
        balls.update();
        watcher.check();
      },
    };
  });
}
