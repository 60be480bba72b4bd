// Typed pointers into linear memory, and copies between them.

import { ALL_LANES, I, LANES, M } from 'lanes';

/** A bare pointer to consecutive values. Whoever holds it knows how many there are. */
@unmanaged
export class Pointer<T> {
  [key: number]: T;

  @inline at(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }

  @inline from(index: i32): Pointer<T> {
    return changetype<Pointer<T>>(this.at(index));
  }

  @inline @operator('[]') get(index: i32): T {
    return load<T>(this.at(index));
  }

  @inline @operator('[]=') set(index: i32, value: T): void {
    store<T>(this.at(index), value);
  }
}

export type Words = Pointer<i32>;
export type Reals = Pointer<f32>;

@inline export function words(at: usize): Words {
  return changetype<Words>(at);
}

@inline export function reals(at: usize): Reals {
  return changetype<Reals>(at);
}

@inline export function copyWords(to: Words, from: Words, count: i32): void {
  memory.copy(to.at(0), from.at(0), (<usize>count) << 2);
}

/** Cheaper than `copyWords` for a few words, but overwrites up to a vector past the end. */
@inline export function copyVectors(to: Words, from: Words, count: i32): void {
  let i = 0;
  do I.store(to.at(i), I.load(from.at(i)));
  while ((i += LANES) < count);
}

/** Copies a few whole words, at least a vector of them, without the call that `memory.copy` would make. */
@inline export function copyBytes(to: usize, from: usize, count: usize): void {
  const last = count - 4 * LANES;
  for (let at: usize = 0; at < last; at += 4 * LANES) I.store(to + at, I.load(from + at));
  I.store(to + last, I.load(from + last));
}

@inline export function copyRecord<T>(to: T, from: T): void {
  copyBytes(changetype<usize>(to), changetype<usize>(from), offsetof<T>());
}

/** From about this many words, `memory.copy` repays the cost of calling it. */
const LONG_COPY = 32 * LANES;

/** Like `copyWords`, and cheaper for a few words, but the arrays must not overlap. */
export function copyDisjoint(to: Words, from: Words, count: i32): void {
  if (count >= LONG_COPY) return copyWords(to, from, count);
  const beyond = I.load(to.at(count));
  copyVectors(to, from, count);
  I.store(to.at(count), beyond);
}

@inline export function clearWords(array: Words, count: i32): void {
  memory.fill(array.at(0), 0, (<usize>count) << 2);
}

/** It writes up to a vector past the end. */
export function fillWords(array: Words, value: i32, count: i32): void {
  let i = 0;
  do I.store(array.at(i), I.splat(value));
  while ((i += LANES) < count);
}

/**
 * `to[i] = table[indexes[i]]`. `to` may be `indexes`. Unless `count` is a whole number of vectors, it writes a little past the
 * end of both, so only the last part of a job may have such a count.
 */
export function gatherWords(to: Words, table: Words, indexes: Words, count: i32): void {
  const whole = count & -LANES;
  let i = 0;
  if (whole) {
    do I.store(to.at(i), I.lookUp(table.at(0), indexes.at(i)));
    while ((i += LANES) < whole);
  }
  if (whole == count) return;
  // The last vector looks up indexes past the end, so those are zeroed for the moment.
  const beyond = I.load(indexes.at(count));
  I.store(indexes.at(count), I.splat(0));
  I.store(to.at(whole), I.lookUp(table.at(0), indexes.at(whole)));
  I.store(indexes.at(count), beyond);
}

/** Stores each value at its address. */
export function scatter(addresses: Words, values: Words, count: i32): void {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const to = addresses.from(i);
    const from = values.from(i);
    store<i32>(to[0], from[0]);
    store<i32>(to[1], from[1]);
    store<i32>(to[2], from[2]);
    store<i32>(to[3], from[3]);
  }
  for (; i < count; i++) store<i32>(addresses[i], values[i]);
}

/** Whether all the words are equal. */
export function isUniform(array: Words, count: i32): bool {
  const first = I.splat(array[0]);
  let i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    const next = array.from(i);
    const low = I.or(I.xor(I.load(next.at(0)), first), I.xor(I.load(next.at(LANES)), first));
    const high = I.or(I.xor(I.load(next.at(2 * LANES)), first), I.xor(I.load(next.at(3 * LANES)), first));
    if (M.bits(I.equal(I.or(low, high), I.splat(0))) != ALL_LANES) return false;
  }
  for (; i < count; i++) if (array[i] != array[0]) return false;
  return true;
}

/** Of words that are not negative; 0 if there are none. */
export function greatestWord(array: Words, count: i32): i32 {
  let greatest = I.splat(0);
  let i = 0;
  for (; i + LANES <= count; i += LANES) greatest = I.max(greatest, I.load(array.at(i)));
  for (; i < count; i++) greatest = I.max(greatest, I.splat(array[i]));
  return I.greatest(greatest);
}
