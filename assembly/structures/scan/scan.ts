// Brute force. A quick pass keeps the items near a ball that is sure to hold every answer, and those get the same tests as any
// leaf. `query.cellSteps` counts them.

import { wordsFor } from '../../base/bitset';
import { Box } from '../../base/box';
import { SCAN_BATCH } from '../../base/limits';
import { SLACK, fromBits, padded } from '../../base/numbers';
import { words } from '../../base/pointer';
import { Coverage } from '../../predicates/predicate';
import { hasEnough } from '../../predicates/ranges';
import { Columns } from '../../store/columns';
import { Fields } from '../../store/fields';
import { Items } from '../../store/items';
import { Collector } from '../../workspace/query';
import { query } from '../../workspace/workspace';
import { testPassed } from './passed';
import { prefilter } from './prefilter';
import { ball, passedBits } from './state';

/** A search with a heap takes this many slots at a time. */
const SEARCH_BATCH = SCAN_BATCH / 8;

/** Puts the ball around a box. */
function surround(box: Box, items: Items): void {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < items.dims; axis++) {
    ball.centre[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(ball.centre[axis]);
  }
  ball.leastRadius = padded(sqrt(squaredHalf), magnitude) + 4 * SLACK * items.largestSize;
}

/** Marks in `passedBits` the slots from `first` to `end` that are worth a test. */
function markSlots(source: Fields, first: i32, end: i32, coverage: Coverage, hasGaps: bool): void {
  const length = wordsFor(end - first);
  const distance = coverage == Coverage.NearProbe ? fromBits(max(query.maxKey, 0)) : <f32>0;
  ball.radius = padded(ball.leastRadius + distance, 0);

  if (coverage == Coverage.Anywhere) memory.fill(passedBits.at(0), 0xff, 4 * length);
  else prefilter(source, first, length);
  passedBits[length - 1] &= -1 >>> -end;

  // A ball that is sized for a rare mask lets most other items through. Absent ids may hold anything, and must not
  // sway the order in which the rest are taken.
  if (query.mask == -1 && coverage != Coverage.Anywhere && !hasGaps) return;
  for (let word = 0; word < length; word++)
    if (passedBits[word]) passedBits[word] &= source.inMask(first + 32 * word, query.mask);
}

/** Tests all the items. If their ids are sparse, they are also in the first slots of `packed`. */
export function scanItems(items: Items, packed: Columns | null, coverage: Coverage): void {
  const source: Fields = packed ? packed : items;
  const count = packed ? items.size : items.idEnd;
  surround(coverage == Coverage.NearProbe ? query.probeBounds : query.region, items);

  // A heap's ball shrinks as it fills, but would do so slowly if the ids drew steadily nearer to the probe. So a search takes
  // its batches out of order, in strides of the golden section.
  const isSearch = query.collector == Collector.Heap;
  const length = isSearch ? SEARCH_BATCH : SCAN_BATCH;
  const batches = 1 << (32 - clz(max(count - 1, 0) / length));
  const stride = isSearch ? ((batches * 633) >> 10) | 1 : 1;
  const testedBefore = query.tested;
  let seen = 0;

  for (let batch = 0; seen < count && !hasEnough(); batch = (batch + stride) & (batches - 1)) {
    const batchEnd = min((batch + 1) * length, count);
    for (let slot = batch * length, end = 0; slot < batchEnd && !hasEnough(); slot = end) {
      // The first pieces are small, so that a falling `query.maxKey` is low before most items are seen.
      end = min(slot + ((3 * seen + 64) & -32), batchEnd);
      seen += end - slot;
      markSlots(source, slot, end, coverage, items.size < count);
      testPassed(source, packed ? packed.ids : words(0), slot, wordsFor(end - slot));
    }
  }
  query.cellSteps += query.tested - testedBefore;
  query.tested = testedBefore + min(seen, items.size);
}
