// What the parts of one scan share.

import { SCAN_BATCH } from '../../base/limits';
import { Reals, Words } from '../../base/pointer';
import { Coverage } from '../../predicates/predicate';
import { Fields } from '../../store/fields';

@unmanaged
export class Scan {
  // Every item that the query still wants reaches into this ball. Floats are kept here and not passed, since the JavaScript
  // backend would box them.
  x: f32;
  y: f32;
  z: f32;
  radius: f32;
  /** The radius for a query that wants nothing beyond what touches its probe or region. */
  leastRadius: f32;
  coverage: Coverage;
  /** If not 0, slots that are not in this mask fail the quick pass too. */
  mask: i32;

  source: Fields;
  count: i32;
  /** Null if each slot is its item's id. */
  ids: Words;
  /** A bit for each slot that has passed. */
  marks: Words;

  // The slots are cut into a power of two of *chunks*, which take turns `stride` apart.
  chunkLength: i32;
  chunks: i32;
  stride: i32;
  // The turns of the running round.
  firstTurn: i32;
  endTurn: i32;

  @inline get centre(): Reals {
    return changetype<Reals>(this);
  }

  /** The first slot of a turn's chunk, which may be past the last item. */
  @inline startOf(turn: i32): i32 {
    return ((turn * this.stride) & (this.chunks - 1)) * this.chunkLength;
  }

  @inline endOf(turn: i32): i32 {
    return min(this.startOf(turn) + this.chunkLength, this.count);
  }

  @inline get turnsPerPart(): i32 {
    return SCAN_BATCH / this.chunkLength;
  }
}
