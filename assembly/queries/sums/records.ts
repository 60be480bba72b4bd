// Posting the records of sums (see gather.ts), each of whose members is a stream.

import { OUTBOX_WORDS } from '../../base/limits';
import { Words, copyVectors } from '../../base/pointer';
import { Context } from '../../context/context';
import { StreamBuffer } from '../../context/outbox';
import { Stream } from '../../protocol';
import { Terms } from './gather';

function postMember(stream: StreamBuffer, table: Words, places: Words, count: i32, length: i32, width: i32): void {
  for (let done = 0, rows = 0; done < count; done += rows) {
    rows = min(count - done, OUTBOX_WORDS / width);
    const out = stream.reserve(rows * width);
    let row = 0;
    do copyVectors(out.from(row * width), table.from(places[done + row] * length), width);
    while (++row < rows);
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
