// Typed pointers into linear memory, and copies between them.

import { I, LANES, M } from 'lanes';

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

@inline export function clearWords(array: Words, count: i32): void {
  memory.fill(array.at(0), 0, (<usize>count) << 2);
}

/** `to[i] = table[indexes[i]]`. Like `copyVectors` it writes up to a vector past the end. `to` may be `indexes`. */
export function gatherWords(to: Words, table: Words, indexes: Words, count: i32): void {
  // The last vector looks up indexes past the end, so those are zeroed for the moment.
  const beyond = I.load(indexes.at(count));
  I.store(indexes.at(count), I.splat(0));
  let i = 0;
  do I.store(to.at(i), I.lookUp(table.at(0), indexes.at(i)));
  while ((i += LANES) < count);
  I.store(indexes.at(count), beyond);
}

/** Whether all the words are equal. */
export function isUniform(array: Words, count: i32): bool {
  const first = I.splat(array[0]);
  for (let i = 0; i < count; i += LANES) {
    if (M.bits(M.unless(M.first(count - i), I.equal(I.load(array.at(i)), first)))) return false;
  }
  return true;
}
