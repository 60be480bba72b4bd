// Results with no limit in advance leave the kernel through here, a chunk at a time, since its memory cannot grow.

import { I, LANES } from 'lanes';
import { Box } from '../base/box';
import { OUTBOX_WORDS } from '../base/limits';
import { Words, copyVectors, words } from '../base/pointer';
import { CellField } from '../protocol';

/** The bindings take what the outbox holds. They throw if the answer has grown too large, which ends the call. */
@external('env', 'deliver')
declare function deliver(wordCount: i32, headWordCount: i32): void;

/** With space for two vectors to be stored at the end. */
const ARRAY_BYTES = (OUTBOX_WORDS + 16) * 4;
const HEADER_BYTES = 64;
export const OUTBOX_BYTES = HEADER_BYTES + 3 * ARRAY_BYTES;

@unmanaged
export class Outbox {
  count: i32;
  headCount: i32;

  /** Ids, or the records of cells. */
  @inline get words(): Words {
    return words(changetype<usize>(this) + HEADER_BYTES);
  }

  /** The bits of the distance of each id. */
  @inline get distances(): Words {
    return words(this.words.at(0) + ARRAY_BYTES);
  }

  /** For rows in any order, each one's number and length. For rows in order, where each ends. */
  @inline get rowHeads(): Words {
    return words(this.words.at(0) + 2 * ARRAY_BYTES);
  }

  @inline get space(): i32 {
    return OUTBOX_WORDS - this.count;
  }

  @inline open(): void {
    this.count = this.headCount = 0;
  }

  flush(): void {
    deliver(this.count, this.headCount);
    this.open();
  }

  /** Posts `count` words that are in place. For an answer that is too large or is only being counted, none need be. */
  postLength(count: i32): void {
    this.count = count;
    this.flush();
  }

  /** Accounts for words just written. */
  @inline advance(count: i32): void {
    if ((this.count += count) == OUTBOX_WORDS) this.flush();
  }

  @inline postHead(word: i32): void {
    this.rowHeads[this.headCount] = word;
    if (++this.headCount == OUTBOX_WORDS) this.flush();
  }

  /** Posts ids with the bits of their distances, unless those are null. */
  postHits(ids: Words, distances: Words, count: i32): void {
    let done = 0;
    do {
      const at = this.count;
      const length = min(count - done, OUTBOX_WORDS - at);
      copyVectors(this.words.from(at), ids.from(done), length);
      if (distances) copyVectors(this.distances.from(at), distances.from(done), length);
      this.advance(length);
      done += length;
    } while (done < count);
  }

  /** Posts one of the rows that leave in any order: in one piece, if it is shorter than the outbox. */
  postRow(row: i32, ids: Words, distances: Words, count: i32): void {
    if (count >= this.space) this.flush();
    this.postHits(ids, distances, count);
    this.postHead(row);
    this.postHead(count);
  }

  postPairs(firsts: Words, seconds: Words, count: i32): void {
    for (let done = 0; done < count;) {
      const out = this.words.from(this.count);
      const length = min(count - done, this.space >> 1);
      for (let i = 0; i < length; i += LANES)
        I.zip(out.at(2 * i), I.load(firsts.at(done + i)), I.load(seconds.at(done + i)));
      this.advance(2 * length);
      done += length;
    }
  }

  /** `coords` is null for a cell that has none. */
  postCell(box: Box, coords: Words, depth: i32, count: i32, isLeaf: bool): void {
    const record = this.words.from(this.count);
    changetype<Box>(record.at(CellField.Min)).copy(box);
    if (coords) for (let axis = 0; axis < 3; axis++) record[CellField.Coords + axis] = coords[axis];
    record[CellField.Depth] = depth;
    record[CellField.Count] = count;
    record[CellField.Leaf] = i32(isLeaf);
    this.advance(CellField.End);
  }
}
