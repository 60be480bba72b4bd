// What `neighborSums` is to add up, and posting the answer. A row's *record* is its count, and then its push, and its pull and
// total if those are wanted. Each of these is a stream of its own.

import { I, LANES } from 'lanes';
import { OUTBOX_WORDS } from '../../base/limits';
import { Reals, Words } from '../../base/pointer';
import { Context } from '../../context/context';
import { StreamBuffer } from '../../context/outbox';
import { Axes, Stream } from '../../protocol';
import { Fields } from '../../store/fields';

@unmanaged
export class Terms {
  distance: f32;
  axes: Axes;
  /** The numbers in one of the caller's vectors. */
  width: i32;
  // Places in a record; 0 for a sum that is not wanted.
  pulls: i32;
  totals: i32;
  recordLength: i32;
  /** The caller's, by id, if totals are wanted. */
  values: Reals;
  /** The copy of the items that the lists name places in, and each place's id, unless that is its number. */
  source: Fields;
  ids: Words;

  /** Which of the caller's x, y and z an indexed axis is. */
  @inline storedAxis(axis: i32): i32 {
    return axis << i32(this.axes == Axes.XZ);
  }
}

function postMember(stream: StreamBuffer, table: Words, places: Words, count: i32, length: i32, width: i32): void {
  for (let done = 0, rows = 0; done < count; done += rows) {
    rows = min(count - done, OUTBOX_WORDS / width);
    let out = stream.reserve(rows * width).at(0);
    let place = places.from(done);
    const end = place.from(rows);
    // A member has up to three words. Any that are too many are overwritten by the next.
    do {
      const member = table.at(place[0] * length);
      for (let i = 0; i < 3; i += LANES) I.store(out + 4 * i, I.load(member + 4 * i));
      out += 4 * width;
    } while ((place = place.from(1)) != end);
    stream.advance(rows * width);
  }
}

/** Posts `count` rows, whose records are at the listed places in a table. */
export function postRecords(ctx: Context, terms: Terms, table: Words, places: Words, count: i32): void {
  const outbox = ctx.outbox;
  const length = terms.recordLength;
  postMember(outbox.ids, table, places, count, length, 1);
  postMember(outbox.distances, table.from(1), places, count, length, terms.width);
  if (terms.pulls) postMember(outbox.normals, table.from(terms.pulls), places, count, length, terms.width);
  if (terms.totals) postMember(outbox.of(Stream.Totals), table.from(terms.totals), places, count, length, terms.width);
}
