import { I, LANES } from 'lanes';
import { OUTBOX_WORDS } from '../limits';
import { CellField, Limit } from '../protocol';
import { List } from '../select/list';
import { Box } from './box';
import { Reals, Words, pourWords, reals, words } from './run';

/** The bindings take what the outbox holds, and say whether they want more. */
@external('env', 'deliver')
declare function deliver(wordCount: i32, headWordCount: i32): bool;

const ARRAY_BYTES = (Limit.Outbox + 8) * 4;
const WORDS = memory.data(ARRAY_BYTES, 64);
const DISTANCES = memory.data(ARRAY_BYTES, 64);
const ROW_HEADS = memory.data(ARRAY_BYTES, 64);

/** Results with no limit in advance leave through here, a chunk at a time. */
@unmanaged
export class Outbox {
  count: i32;
  rows: i32;

  wanted: bool;

  @inline get words(): Words {
    return words(WORDS);
  }

  @inline get distances(): Reals {
    return reals(DISTANCES);
  }

  /** Two words for each row: its number and its length. */
  @inline get rowHeads(): Words {
    return words(ROW_HEADS);
  }

  @inline get room(): i32 {
    return OUTBOX_WORDS - this.count;
  }

  open(): void {
    this.count = this.rows = 0;
    this.wanted = true;
  }

  flush(): void {
    if (this.wanted) this.wanted = deliver(this.count, this.rows);

    this.count = this.rows = 0;
  }

  /** Accounts for words just written. */
  @inline advance(count: i32): void {
    if ((this.count += count) == OUTBOX_WORDS) this.flush();
  }

  /** Posts what a list holds as a row of the answer. Rows may leave in any order. */
  postRow(row: i32, list: List): void {
    let done = 0;
    do {
      const length = min(list.count - done, this.room);
      pourWords(this.words.from(this.count), list.ids.from(done), length);
      pourWords(changetype<Words>(this.distances).from(this.count), list.keys.from(done), length);
      this.advance(length);
      done += length;
    } while (done < list.count);
    this.rowHeads[this.rows] = row;
    this.rowHeads[this.rows + 1] = list.count;
    if ((this.rows += 2) == OUTBOX_WORDS) this.flush();
  }

  postPairs(firsts: Words, seconds: Words, count: i32): void {
    for (let done = 0; done < count;) {
      const out = this.words.from(this.count);
      const length = min(count - done, this.room >> 1);
      for (let i = 0; i < length; i += LANES)
        I.zip(out.at(2 * i), I.load(firsts.at(done + i)), I.load(seconds.at(done + i)));
      this.advance(2 * length);
      done += length;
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
