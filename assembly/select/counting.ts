// The three steps of a counting sort, which orders candidates, Morton keys and grid cells alike.

import { I, LANES } from 'lanes';
import { Words, scatter } from '../base/pointer';

/** Adds one to the entry of `table` that each label names. */
export function countLabels(labels: Words, count: i32, table: Words): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const next = labels.from(i);
    table[next[0]]++;
    table[next[1]]++;
    table[next[2]]++;
    table[next[3]]++;
  }
  for (; i < count; i++) table[labels[i]]++;
}

/**
 * Turns the sizes of buckets into their starts, and returns the greatest size. Writes up to a vector
 * past the table.
 */
export function findStarts(table: Words, buckets: i32, start: i32): i32 {
  let ends = I.splat(start);
  let fullest = I.splat(0);
  let bucket = 0;
  I.store(table.at(buckets), fullest);
  do {
    const sizes = I.load(table.at(bucket));
    ends = I.accumulate(sizes, ends);
    fullest = I.max(fullest, sizes);
    I.store(table.at(bucket), I.sub(ends, sizes));
  } while ((bucket += LANES) < buckets);
  return I.greatest(fullest);
}

@inline function place(order: Words, entry: usize, value: i32): void {
  const at = load<i32>(entry);
  store<i32>(entry, at + 1);
  order[at] = value;
}

/** Writes `first + i` to `order` in the bucket of label `i`. The buckets' starts become their ends. */
export function placeByLabel(labels: Words, count: i32, table: Words, order: Words, first: i32): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const next = labels.from(i);
    place(order, table.at(next[0]), first + i);
    place(order, table.at(next[1]), first + i + 1);
    place(order, table.at(next[2]), first + i + 2);
    place(order, table.at(next[3]), first + i + 3);
  }
  for (; i < count; i++) place(order, table.at(labels[i]), first + i);
}

@inline function takePlace(label: usize, table: Words, to: Words): void {
  const entry = table.at(load<i32>(label));
  const place = load<i32>(entry);
  store<i32>(entry, place + 1);
  store<usize>(label, to.at(place));
}

/**
 * The same for given values. The labels are lost. All places are found before any value moves, which is nearly twice as quick as
 * doing both in one loop.
 */
export function moveToBuckets(values: Words, count: i32, labels: Words, table: Words, to: Words): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const next = labels.from(i);
    takePlace(next.at(0), table, to);
    takePlace(next.at(1), table, to);
    takePlace(next.at(2), table, to);
    takePlace(next.at(3), table, to);
  }
  for (; i < count; i++) takePlace(labels.at(i), table, to);
  scatter(labels, values, count);
}
