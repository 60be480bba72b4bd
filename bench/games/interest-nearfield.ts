/** The server's tick on nearfield: with one call for each player, and with a batch and a tracker. */
import { Hits, Neighborhoods, type SpatialIndex, type Tracker } from 'nearfield';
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

export function batchedInterest(entities: SpatialIndex, task: Task, tracker: Tracker): Player {
  const players = entities.positions.subarray(0, 2 * task.queries);
  const options = { out: new Neighborhoods(), sorted: false, distances: false };
  return interest(task, (changes) => {
    entities.update();
    changes.read(tracker.track(entities.withinRadiusEach(players, task.reach, options)));
  });
}
