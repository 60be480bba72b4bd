// Handing ranges of slots to a query's test. A call costs as much as testing a dozen items, so short ranges are queued.

import { LONGEST_RANGE, MAX_RANGES } from '../base/limits';
import { Context, RangeTest } from '../context/context';
import { Columns } from '../store/columns';

/** Whether the walk can end. */
@inline export function hasEnough(ctx: Context): bool {
  return ctx.candidates.count >= ctx.stopAt;
}

/** Tests one range, which is not empty. */
@inline export function testOneRange(ctx: Context, test: RangeTest, columns: Columns, start: i32, end: i32): void {
  const oneRange = ctx.oneRange;
  oneRange[0] = start;
  oneRange[1] = end;
  test(ctx, columns, oneRange, oneRange.from(2));
}

/** Tests a range of any length. */
@inline export function testSlots(ctx: Context, test: RangeTest, columns: Columns, start: i32, end: i32): void {
  for (; start < end && !hasEnough(ctx); start += LONGEST_RANGE)
    testOneRange(ctx, test, columns, start, min(end, start + LONGEST_RANGE));
}

/** Has `ctx.test` take the queued ranges. A walk that queues must end with this. */
@inline export function flushRanges(ctx: Context, columns: Columns): void {
  if (!ctx.queuedSlots) return;
  if (!hasEnough(ctx)) ctx.test(ctx, columns, ctx.rangeList, ctx.queueEnd);
  ctx.queueEnd = ctx.rangeList;
  ctx.queuedSlots = 0;
}

/** Queues a range, which may be empty, for `ctx.test`. */
@inline export function queueRange(ctx: Context, columns: Columns, start: i32, end: i32): void {
  if (end - start > LONGEST_RANGE) return testLongRange(ctx, columns, start, end);
  const range = ctx.queueEnd;
  range[0] = start;
  range[1] = end;
  ctx.queueEnd = range.from(2 * i32(start < end));
  if ((ctx.queuedSlots += end - start) >= LONGEST_RANGE || ctx.queueEnd == ctx.rangeList.from(2 * MAX_RANGES))
    flushRanges(ctx, columns);
}

function testLongRange(ctx: Context, columns: Columns, start: i32, end: i32): void {
  testSlots(ctx, ctx.test, columns, start, end);
}
