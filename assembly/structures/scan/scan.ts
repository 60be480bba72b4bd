// Brute force. A quick pass keeps the items near a ball that is sure to hold every answer, and those get the same tests as any
// leaf. `query.cellSteps` counts them.

import { Box } from '../../base/box';
import { SCAN_BATCH, SCAN_LINE } from '../../base/limits';
import { SLACK, fromBits, padded } from '../../base/numbers';
import { Coverage } from '../../predicates/predicate';
import { hasEnough, testSlots } from '../../predicates/ranges';
import { Columns } from '../../store/columns';
import { Collector } from '../../workspace/query';
import { query } from '../../workspace/workspace';
import { prefilterFor } from './prefilter';
import { ball, passed } from './state';

/** A search with a heap takes this many slots at a time. */
const SEARCH_BATCH = SCAN_BATCH / 4;

/** Puts the ball around a box. No item is larger than `largestSize`, whose rounding it must allow for. */
function surround(box: Box, dims: i32, largestSize: f32): void {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < dims; axis++) {
    ball.centre[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(ball.centre[axis]);
  }
  ball.leastRadius = padded(sqrt(squaredHalf), magnitude) + 4 * SLACK * largestSize;
}

/** Tests the items in the first `count` slots. */
export function scanColumns(columns: Columns, count: i32, largestSize: f32, coverage: Coverage): void {
  if (coverage == Coverage.Anywhere) return testSlots(query.test, columns, 0, count);
  surround(coverage == Coverage.NearProbe ? query.probeBounds : query.region, columns.dims, largestSize);

  // A heap's ball shrinks as it fills, but would do so slowly if the ids drew steadily nearer to the probe. So a search takes
  // its batches out of order, in strides of the golden section.
  const isSearch = query.collector == Collector.Heap;
  const length = isSearch ? SEARCH_BATCH : SCAN_BATCH;
  const batches = 1 << (32 - clz(max(count - 1, 0) / length));
  const stride = isSearch ? ((batches * 633) >> 10) | 1 : 1;
  const prefilter = prefilterFor(columns);
  const testedBefore = query.tested;
  let seen = 0;

  for (let batch = 0; seen < count && !hasEnough(); batch = (batch + stride) & (batches - 1)) {
    const batchEnd = min((batch + 1) * length, count);
    for (let slot = batch * length, end = 0; slot < batchEnd && !hasEnough(); slot = end) {
      // The first pieces are small, so that a falling `query.maxKey` is low before most items are seen.
      end = min(slot + ((3 * seen + 4 * SCAN_LINE) & -SCAN_LINE), batchEnd);
      seen += end - slot;
      const distance = coverage == Coverage.NearProbe ? fromBits(max(query.maxKey, 0)) : <f32>0;
      ball.radius = padded(ball.leastRadius + distance, 0);

      const passedEnd = prefilter(columns, slot, end);
      if (passedEnd != passed) query.test(columns, passed, passedEnd);
    }
  }
  query.cellSteps += query.tested - testedBefore;
  query.tested = testedBefore + seen;
}
