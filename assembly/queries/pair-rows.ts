// Adding one item's pairs to the pair buffer.

import { F, I, LANES } from 'lanes';
import { Words, copyVectors } from '../base/pointer';
import { MAX_SHORT, sortShort } from '../select/short-sort';
import { sortById } from '../select/sort';
import { candidates, outbox, pairBuffer } from '../workspace/workspace';

/**
 * Pairs `id` with each of `others`, as the first of each pair unless it `isSecond`. `others` may be the candidates' ids,
 * and those are lost.
 */
export function appendRow(id: i32, others: Words, count: i32, isSecond: bool, isSorted: bool): void {
  if (isSorted && count > MAX_SHORT) others = sortLong(others, count);
  const own = (isSecond ? pairBuffer.seconds : pairBuffer.firsts).from(pairBuffer.count);
  const partners = (isSecond ? pairBuffer.firsts : pairBuffer.seconds).from(pairBuffer.count);
  if (isSorted && count <= MAX_SHORT) sortShort(others, count, partners);
  else copyVectors(partners, others, count);
  let i = 0;
  do {
    I.store(own.at(i), I.splat(id));
    I.store(own.at(i + LANES), I.splat(id));
  } while ((i += 2 * LANES) < count);
  pairBuffer.count += count;
  pairBuffer.flushIfFull();
}

function sortLong(ids: Words, count: i32): Words {
  // The sort needs the pair buffer's arrays.
  pairBuffer.flush();
  copyVectors(candidates.ids, ids, (candidates.count = count));
  sortById(candidates, count);
  return candidates.ids;
}

export function postPairBuffer(): void {
  outbox.postPairs(pairBuffer.firsts, pairBuffer.seconds, pairBuffer.count);
}

/** Passes on the pairs that a helper has posted, which are now in the outbox, as if they had been found here. */
export function takePairs(count: i32): void {
  for (let i = 0; i < count; i += LANES) {
    const low = F.load(outbox.words.at(2 * i));
    const high = F.load(outbox.words.at(2 * i + LANES));
    F.store(pairBuffer.firsts.at(i), F.evens(low, high));
    F.store(pairBuffer.seconds.at(i), F.odds(low, high));
  }
  pairBuffer.count = count;
  pairBuffer.pass();
}
