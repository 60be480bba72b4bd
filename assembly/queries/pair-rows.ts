// Adding pairs to the pair buffer, and taking them out.

import { F, I, LANES, M } from 'lanes';
import { Words, copyVectors } from '../base/pointer';
import { MAX_SHORT, sortShort } from '../select/short-sort';
import { sortById } from '../select/sort';
import { lacks } from '../store/layers';
import { candidates, outbox, pairBuffer } from '../workspace/workspace';
import { batch } from './batch';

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

/** Of a join's pairs, which have the lower id first, keeps those with an item on each side of `between`, in that order. */
export function keepPairsBetween(): void {
  const firsts = pairBuffer.firsts;
  const seconds = pairBuffer.seconds;
  const count = pairBuffer.count;
  const mask = I.splat(batch.mask);
  const rowMask = I.splat(batch.rowMask);
  const candidateMask = I.splat(batch.candidateMask);
  // The last vector looks up items past the end.
  I.store(firsts.at(count), I.splat(0));
  I.store(seconds.at(count), I.splat(0));
  let kept = 0;
  for (let i = 0; i < count; i += LANES) {
    const a = I.load(firsts.at(i));
    const b = I.load(seconds.at(i));
    const layersA = I.lookUp(batch.layers.at(0), firsts.at(i));
    const layersB = I.lookUp(batch.layers.at(0), seconds.at(i));
    const failsForward = M.or(lacks(layersA, rowMask), lacks(layersB, candidateMask));
    const failsBackward = M.or(lacks(layersB, rowMask), lacks(layersA, candidateMask));
    const isHidden = M.or(lacks(layersA, mask), lacks(layersB, mask));
    const passed = M.bits(M.unless(M.first(count - i), M.or(isHidden, M.and(failsForward, failsBackward))));
    I.pack(firsts.at(kept), I.choose(failsForward, b, a), I.packing(passed));
    I.pack(seconds.at(kept), I.choose(failsForward, a, b), I.packing(passed));
    kept += M.count(passed);
  }
  pairBuffer.count = kept;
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
