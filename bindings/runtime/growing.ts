// How large a block an index moves to. Each move leaves its arrays behind, so there must be few.

import { Structure } from '../../assembly/protocol.js';
import { type Config, MOST_ITEMS } from '../check/config.js';
import { Block } from './block.js';

/** The room that a move asks for, as a multiple of the last. The second is for when memory is short. */
const GROWTH = [1.5, 1.0625];

/** A capacity that must be all of its room stays exact until the index has left this many times as much behind. */
const MOST_OUTGROWN = 4;

/** Planar columns lie end to end. A grid fits its cells to its room, and these must be those of a restored copy. */
function canHideRoom({ stride, structure, options }: Config): boolean {
  return stride > 0 && !(structure === Structure.Grid && options.cellSize && options.bounds);
}

/** An empty block of at least this capacity. `outgrown` is the sum of the index's capacities so far. */
export function largerBlock({ arenas, config, room }: Block, capacity: number, outgrown: number): Block {
  const isHidden = canHideRoom(config);
  for (const growth of isHidden || outgrown > MOST_OUTGROWN * capacity ? GROWTH : []) {
    const wanted = Math.min(Math.ceil(growth * room), MOST_ITEMS);
    if (wanted <= capacity) break;
    try {
      return new Block(arenas, config, isHidden ? capacity : wanted, wanted);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return new Block(arenas, config, capacity);
}
