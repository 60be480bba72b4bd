// Brute force. A quick pass keeps the items near a ball that is sure to hold every answer, and those get the same tests as any
// leaf. `ctx.cellSteps` counts them.

import { wordsFor } from '../../base/bitset';
import { Box } from '../../base/box';
import { LEAST_SHARED_PARTS, SCAN_BATCH } from '../../base/limits';
import { SLACK, fromBits, padded } from '../../base/numbers';
import { Context } from '../../context/context';
import { countParts, runJob } from '../../context/jobs';
import { Keeping } from '../../context/query';
import { Coverage } from '../../predicates/predicate';
import { hasEnough } from '../../predicates/ranges';
import { Columns } from '../../store/columns';
import { Items } from '../../store/items';
import { testPassed } from './passed';
import { Scan } from './plan';
import { prefilter } from './prefilter';

/** A search with a heap takes this many slots at a time. */
const SEARCH_CHUNK = SCAN_BATCH / 8;

/** Puts the ball around a box. */
function surround(scan: Scan, box: Box, items: Items): void {
  let squaredHalf: f32 = 0;
  let magnitude: f32 = 0;
  for (let axis = 0; axis < items.dims; axis++) {
    scan.centre[axis] = box.lo[axis] / 2 + box.hi[axis] / 2;
    squaredHalf += (box.side(axis) / 2) * (box.side(axis) / 2);
    magnitude += abs(scan.centre[axis]);
  }
  scan.leastRadius = padded(sqrt(squaredHalf), magnitude) + 4 * SLACK * items.largestSize;
}

/** Shrinks the ball to what the query still wants. */
@inline function aim(ctx: Context, scan: Scan): void {
  const distance = scan.coverage == Coverage.NearProbe ? fromBits(max(ctx.maxKey, 0)) : <f32>0;
  scan.radius = padded(scan.leastRadius + distance, 0);
}

/** Marks the slots from `first` to `end` that are worth a test. */
function markSlots(scan: Scan, first: i32, end: i32): void {
  const length = wordsFor(end - first);
  const marks = scan.marks.from(first >> 5);
  if (scan.coverage == Coverage.Anywhere) memory.fill(marks.at(0), 0xff, 4 * length);
  else prefilter(scan, first, length);
  marks[length - 1] &= -1 >>> -end;
  for (let word = 0; scan.mask && word < length; word++)
    if (marks[word]) marks[word] &= scan.source.inMask(first + 32 * word, scan.mask);
}

function markPart(_ctx: Context, scan: Scan, part: i32): void {
  const first = scan.firstTurn + part * scan.turnsPerPart;
  for (let turn = first; turn < min(first + scan.turnsPerPart, scan.endTurn); turn++)
    if (scan.startOf(turn) < scan.count) markSlots(scan, scan.startOf(turn), scan.endOf(turn));
}

function openScan(ctx: Context, items: Items, packed: Columns | null, coverage: Coverage): Scan {
  const scan = ctx.scratch.create<Scan>();
  const count = (scan.count = packed ? items.size : items.idEnd);
  scan.source = packed ? packed : items;
  if (packed) scan.ids = packed.ids;
  scan.marks = ctx.scratch.allocate(wordsFor(count));
  scan.coverage = coverage;
  surround(scan, coverage == Coverage.NearProbe ? ctx.probeBounds : ctx.region, items);
  // A ball that is sized for a rare mask lets most other items through. Absent ids may hold anything, and must not
  // sway the order in which the rest are taken.
  if (ctx.mask != -1 || coverage == Coverage.Anywhere || items.size < count) scan.mask = ctx.mask;

  // A heap's ball shrinks as it fills, but would do so slowly if the ids drew steadily nearer to the probe. So a search takes
  // its chunks out of order, in strides of the golden section.
  const isSearch = ctx.keeping == Keeping.Heap;
  scan.chunkLength = isSearch ? SEARCH_CHUNK : SCAN_BATCH;
  scan.chunks = 1 << (32 - clz(max(count - 1, 0) / scan.chunkLength));
  scan.stride = isSearch ? ((scan.chunks * 633) >> 10) | 1 : 1;
  return scan;
}

/**
 * Tests all the items. If their ids are sparse, they are also in the first slots of `packed`. Each round takes three times
 * as many as all before it, so that a falling `ctx.maxKey` is low before most are seen.
 */
export function scanItems(ctx: Context, items: Items, packed: Columns | null, coverage: Coverage): void {
  const scan = openScan(ctx, items, packed, coverage);
  const testedBefore = ctx.tested;
  let seen = 0;
  for (let end = 0; seen < scan.endOf(0) && !hasEnough(ctx); seen = end) {
    end = min(4 * seen + 64, scan.endOf(0));
    aim(ctx, scan);
    markSlots(scan, seen, end);
    testPassed(ctx, scan, seen, end);
  }

  for (let first = 1; first < scan.chunks && !hasEnough(ctx); first *= 4) {
    scan.firstTurn = first;
    scan.endTurn = min(4 * first, scan.chunks);
    aim(ctx, scan);
    runJob<Scan>(ctx, markPart, scan, countParts(scan.endTurn - first, scan.turnsPerPart), 2 * LEAST_SHARED_PARTS);
    for (let turn = first; turn < scan.endTurn && !hasEnough(ctx); turn++) {
      if (scan.startOf(turn) >= scan.count) continue;
      seen += scan.endOf(turn) - scan.startOf(turn);
      testPassed(ctx, scan, scan.startOf(turn), scan.endOf(turn));
    }
  }
  ctx.cellSteps += ctx.tested - testedBefore;
  ctx.tested = testedBefore + min(seen, items.size);
  ctx.scratch.free(scan);
}
