// Sets of small integers, 32 to a word.

import { Words } from './pointer';

@inline export function wordsFor(bits: i32): i32 {
  return (bits + 31) >> 5;
}

@inline export function hasBit(set: Words, bit: i32): bool {
  return ((set[bit >> 5] >> bit) & 1) != 0;
}

@inline export function setBit(set: Words, bit: i32): void {
  set[bit >> 5] |= 1 << bit;
}

/** Without `popcnt`, which the JavaScript backend is slow at. */
export function countBits(bits: i32): i32 {
  if (bits == -1) return 32;
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}
