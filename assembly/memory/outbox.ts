import { CellField, Limit } from '../protocol';
import { Box } from './box';
import { Reals, Words, reals, words } from './run';

/** The bindings take what the outbox holds, and say whether they want more. */
@external('env', 'deliver')
declare function deliver(wordCount: i32, rowCount: i32): bool;

const ARRAY_BYTES = (Limit.Outbox + 4) * 4;
const WORDS = memory.data(ARRAY_BYTES, 64);
const DISTANCES = memory.data(ARRAY_BYTES, 64);
const ROW_ENDS = memory.data(ARRAY_BYTES, 64);

/** Results with no limit in advance leave through here, a chunk at a time. */
@unmanaged
export class Outbox {
  count: i32;
  rows: i32;
  /** Words sent in earlier chunks. */
  sent: i32;
  wanted: bool;

  @inline get words(): Words {
    return words(WORDS);
  }

  @inline get distances(): Reals {
    return reals(DISTANCES);
  }

  @inline get rowEnds(): Words {
    return words(ROW_ENDS);
  }

  @inline get room(): i32 {
    return Limit.Outbox - this.count;
  }

  open(): void {
    this.count = this.rows = this.sent = 0;
    this.wanted = true;
  }

  flush(): void {
    if (this.wanted) this.wanted = deliver(this.count, this.rows);
    this.sent += this.count;
    this.count = this.rows = 0;
  }

  /** Accounts for words just written. */
  @inline advance(count: i32): void {
    if ((this.count += count) == Limit.Outbox) this.flush();
  }

  @inline endRow(): void {
    this.rowEnds[this.rows] = this.sent + this.count;
    if (++this.rows == Limit.Outbox) this.flush();
  }

  postPairs(firsts: Words, seconds: Words, count: i32): void {
    for (let done = 0; done < count;) {
      const out = this.words.from(this.count - 2 * done);
      const length = min(count - done, this.room >> 1);
      for (const end = done + length; done < end; done++) {
        out[2 * done] = firsts[done];
        out[2 * done + 1] = seconds[done];
      }
      this.advance(2 * length);
    }
  }

  postCell(box: Box, coords: Words, depth: i32, count: i32, leaf: bool): void {
    const record = this.words.from(this.count);
    changetype<Box>(record.at(CellField.Min)).copy(box);
    if (coords) for (let axis = 0; axis < 3; axis++) record[CellField.Coords + axis] = coords[axis];
    record[CellField.Depth] = depth;
    record[CellField.Count] = count;
    record[CellField.Leaf] = i32(leaf);
    this.advance(CellField.End);
  }
}

export const outbox = changetype<Outbox>(memory.data(offsetof<Outbox>(), 16));
