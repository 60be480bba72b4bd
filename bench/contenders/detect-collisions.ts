/** detect-collisions on the row of turned boxes. With padding, a body that moves a little stays where it is in the tree. */
import { Box, System } from 'detect-collisions';
import type { World } from '../harness/world.js';
import { pairing } from './exact.js';
import type { Player } from './player.js';

export function play({ positions, scene, task }: World, padding = 0): Player {
  const halves = scene.halfSizes!;
  const turns = scene.rotations!;
  const system = new System<Box<number>>();
  const bodies = Array.from({ length: task.count }, (_, id) => {
    const angle = Math.atan2(turns[2 * id + 1], turns[2 * id]);
    const centre = { x: positions[2 * id], y: positions[2 * id + 1] };
    const body = new Box<number>(centre, 2 * halves[2 * id], 2 * halves[2 * id + 1], {
      isCentered: true,
      angle,
      padding,
    });
    body.userData = id;
    system.insert(body);
    return body;
  });
  return pairing((pairs) => {
    bodies.forEach((body, id) => body.setPosition(positions[2 * id], positions[2 * id + 1]));
    // `checkAll` would test each pair twice.
    for (const body of system.all()) {
      for (const other of system.search(body)) {
        if (other.userData! > body.userData! && system.checkCollision(body, other))
          pairs.pushPair(body.userData!, other.userData!);
      }
    }
  });
}
