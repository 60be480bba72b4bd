/** The server's tick on nearfield, with one call for each player. */
import { Hits, type SpatialIndex } from 'nearfield';
import type { Player } from '../contenders/player.js';
import type { Task } from '../harness/task.js';
import { interest } from './interest.js';

export function simpleInterest(entities: SpatialIndex, task: Task): Player {
  const { positions } = entities;
  const point = { x: 0, y: 0 };
  const options = { out: new Hits(), sorted: false, distances: false };
  return interest(task, (changes) => {
    entities.update();
    for (let player = 0; player < task.queries; player++) {
      point.x = positions[2 * player];
      point.y = positions[2 * player + 1];
      const { ids } = entities.withinRadius(point, task.reach, options);
      changes.track(player, ids, ids.length);
    }
  });
}
