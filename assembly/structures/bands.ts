// A counting sort that threads can share.
//
// Each thread takes a *band* of the buckets. It reads all the labels, and counts or places only those in its band. So no two
// write the same place, and the order is that of one thread.

import { I, LANES, M } from 'lanes';
import { BUFFER_SLOTS, PASS_PART } from '../base/limits';
import { Words, clearWords, greatestWord } from '../base/pointer';
import { Context } from '../context/context';
import { freeThreads, runJob } from '../context/jobs';
import { countLabels, moveToBuckets, placeByLabel } from '../select/counting';

/** Every band reads all the labels, so more would gain little. */
const MOST_BANDS = 8;

@unmanaged
class Bands {
  labels: Words;
  count: i32;
  table: Words;
  buckets: i32;
  bands: i32;
  /** For counting: by band, the most labels that a bucket has. */
  fullest: Words;
  // For placing.
  order: Words;
  first: i32;

  /** A multiple of 16, so that no cache line of the table is in two bands. */
  @inline startOf(band: i32): i32 {
    return band == this.bands ? this.buckets : (band * (this.buckets / this.bands)) & -16;
  }
}

function openBands(ctx: Context, labels: Words, count: i32, table: Words, buckets: i32): Bands {
  const bands = ctx.scratch.create<Bands>();
  bands.labels = labels;
  bands.count = count;
  bands.table = table;
  bands.buckets = buckets;
  bands.bands = max(min(min(freeThreads(ctx), MOST_BANDS), count / PASS_PART), 1);
  return bands;
}

/**
 * Of BUFFER_SLOTS labels from `first` on, lists those in a band in the candidates' spare keys, and their numbers in the spare ids. The last
 * band also has any that lie past the buckets.
 */
function listBand(ctx: Context, bands: Bands, band: i32, first: i32): i32 {
  const below = I.splat(bands.startOf(band));
  const end = I.splat(band + 1 == bands.bands ? i32.MAX_VALUE : bands.startOf(band + 1));
  const labels = bands.labels;
  const keys = ctx.candidates.spareKeys;
  const ids = ctx.candidates.spareIds;
  const last = min(first + BUFFER_SLOTS, bands.count);
  let numbers = I.from(bands.first + first);
  let listed = 0;
  let passed = 0;
  do {
    const label = I.load(labels.at(first));
    passed = M.bits(M.unless(I.less(label, end), I.less(label, below)));
    I.pack(keys.at(listed), label, I.packing(passed));
    I.pack(ids.at(listed), numbers, I.packing(passed));
    listed += M.count(passed);
    numbers = I.add(numbers, I.splat(LANES));
  } while ((first += LANES) < last);
  return listed - M.count(passed >> (LANES + last - first));
}

function countBand(ctx: Context, bands: Bands, band: i32): void {
  const counts = bands.table.from(bands.startOf(band));
  const length = bands.startOf(band + 1) - bands.startOf(band);
  clearWords(counts, length);
  if (bands.bands == 1) countLabels(bands.labels, bands.count, bands.table);
  else {
    for (let first = 0; first < bands.count; first += BUFFER_SLOTS)
      countLabels(ctx.candidates.spareKeys, listBand(ctx, bands, band, first), bands.table);
  }
  bands.fullest[band] = greatestWord(counts, length);
}

/** Makes `table` the number of labels in each bucket, and returns the greatest. */
export function countInBands(ctx: Context, labels: Words, count: i32, table: Words, buckets: i32): i32 {
  const bands = openBands(ctx, labels, count, table, buckets);
  bands.fullest = ctx.scratch.allocate(MOST_BANDS);
  runJob<Bands>(ctx, countBand, bands, bands.bands, 2);
  const fullest = greatestWord(bands.fullest, bands.bands);
  ctx.scratch.free(bands);
  return fullest;
}

function placeBand(ctx: Context, bands: Bands, band: i32): void {
  if (bands.bands == 1) return placeByLabel(bands.labels, bands.count, bands.table, bands.order, bands.first);
  const list = ctx.candidates;
  for (let first = 0; first < bands.count; first += BUFFER_SLOTS)
    moveToBuckets(list.spareIds, listBand(ctx, bands, band, first), list.spareKeys, bands.table, bands.order);
}

/** As `placeByLabel`. */
// prettier-ignore
export function placeInBands(
  ctx: Context, labels: Words, count: i32, table: Words, buckets: i32, order: Words, first: i32,
): void {
  const bands = openBands(ctx, labels, count, table, buckets);
  bands.order = order;
  bands.first = first;
  runJob<Bands>(ctx, placeBand, bands, bands.bands, 2);
  ctx.scratch.free(bands);
}
