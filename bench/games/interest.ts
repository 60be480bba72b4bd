/** A server's tick: for each player, which entities entered and left its radius. The players are the first entities. */
import type { Player } from '../contenders/player.js';
import type { Task } from '../harness/task.js';
import { Changes } from './changes.js';

export const INTEREST_SIDE = 20_000;

/** `tick` reports every player's surroundings to `changes`. */
export function interest({ count, queries }: Task, tick: (changes: Changes) => void): Player {
  const changes = new Changes(queries, count);
  return {
    run() {
      changes.startFrame();
      tick(changes);
    },
    answer: () => Float64Array.from(changes.answer()),
  };
}
