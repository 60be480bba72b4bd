// Handing ranges of slots to a query's test. A call costs as much as testing a dozen items, so short ranges are queued.

import { LONGEST_RANGE, MAX_RANGES } from '../base/limits';
import { Columns } from '../store/columns';
import { Collector, RangeTest } from '../workspace/query';
import { candidates, oneRange, query, rangeList } from '../workspace/workspace';

/** Whether the walk can end. */
@inline export function hasEnough(): bool {
  return candidates.count >= query.stopAt;
}

/** Whether testing so many more slots could end the walk, or tighten it. */
@inline export function mayStopWithin(slots: i32): bool {
  return query.collector != Collector.List || candidates.count + slots >= query.stopAt;
}

/** Tests one range, which is not empty. */
@inline export function testOneRange(test: RangeTest, columns: Columns, start: i32, end: i32): void {
  oneRange[0] = start;
  oneRange[1] = end;
  test(columns, oneRange, oneRange.from(2));
}

/** Tests a range of any length. */
@inline export function testSlots(test: RangeTest, columns: Columns, start: i32, end: i32): void {
  for (; start < end && !hasEnough(); start += LONGEST_RANGE)
    testOneRange(test, columns, start, min(end, start + LONGEST_RANGE));
}

/** Has `query.test` take the queued ranges. A walk that queues must end with this. */
@inline export function flushRanges(columns: Columns): void {
  if (!query.queuedSlots) return;
  if (!hasEnough()) query.test(columns, rangeList, query.queueEnd);
  query.queueEnd = rangeList;
  query.queuedSlots = 0;
}

/** Queues a range, which may be empty, for `query.test`. */
@inline export function queueRange(columns: Columns, start: i32, end: i32): void {
  if (end - start > LONGEST_RANGE) return testLongRange(columns, start, end);
  const range = query.queueEnd;
  range[0] = start;
  range[1] = end;
  query.queueEnd = range.from(2 * i32(start < end));
  if ((query.queuedSlots += end - start) >= LONGEST_RANGE || query.queueEnd == rangeList.from(2 * MAX_RANGES))
    flushRanges(columns);
}

function testLongRange(columns: Columns, start: i32, end: i32): void {
  testSlots(query.test, columns, start, end);
}
