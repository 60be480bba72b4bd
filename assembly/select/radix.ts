// Sorting distinct integers by their digits.

import { I, LANES } from 'lanes';
import { Words, clearWords } from '../base/pointer';
import { bitsFor } from './buckets';
import { countLabels, findStarts, moveToBuckets } from './counting';
import { List } from './list';
import { MAX_SHORT, sortBuckets, sortShort } from './short-sort';

/** A table for more bits than this would crowd the values out of the cache. */
const WIDEST_DIGIT = 14;

/** Sorting within buckets that are fuller than this costs more than sorting by every digit. */
const FULLEST_BUCKET = 56;

function findDigits(values: Words, count: i32, shift: i32, width: i32, digits: Words): void {
  const mask = I.splat((1 << width) - 1);
  let i = 0;
  do I.store(digits.at(i), I.and(I.shiftRight(I.load(values.at(i)), shift), mask));
  while ((i += LANES) < count);
}

/** Makes `table` the start of each digit's bucket, and returns the greatest size. */
function countDigits(digits: Words, count: i32, width: i32, table: Words): i32 {
  clearWords(table, 1 << width);
  countLabels(digits, count, table);
  return findStarts(table, 1 << width, 0);
}

/**
 * Sorts `count` values of so many bits, and returns whichever of `values` and `other` has them in order. `digits` is as long
 * as those. Of the list it uses only the table.
 */
export function radixSort(list: List, values: Words, count: i32, bits: i32, other: Words, digits: Words): Words {
  if (count <= MAX_SHORT) {
    sortShort(values, count, other);
    return other;
  }
  const width = min(min(bitsFor(min(count, list.tableLength >> 2)), WIDEST_DIGIT), bits);
  const lowBits = bits - width;
  findDigits(values, count, lowBits, width, digits);
  const fullest = countDigits(digits, count, width, list.table);

  // If the values are evenly spread, their highest digit all but sorts them. If not, the lower digits go first.
  const isEven = fullest <= FULLEST_BUCKET;
  if (!isEven) {
    const table = list.table.from(1 << width);
    const passes = (lowBits + width - 1) / width;
    const lowWidth = (lowBits + passes - 1) / passes;
    for (let shift = 0; shift < lowBits; shift += lowWidth) {
      const sorted = other;
      findDigits(values, count, shift, lowWidth, digits);
      countDigits(digits, count, lowWidth, table);
      moveToBuckets(values, count, digits, table, sorted);
      other = values;
      values = sorted;
    }
    findDigits(values, count, lowBits, width, digits);
  }
  moveToBuckets(values, count, digits, list.table, other);
  if (isEven && LANES > 1) sortBuckets(other, count, fullest);
  else if (isEven) sortShort(other, count, other);
  return other;
}
