import { I, LANES, M } from 'lanes';

/** A bare pointer to consecutive values. Whoever holds it knows how many there are. */
@unmanaged
export class Run<T> {
  [key: number]: T;

  @inline at(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }

  @inline from(index: i32): Run<T> {
    return changetype<Run<T>>(this.at(index));
  }

  @inline @operator('[]') get(index: i32): T {
    return load<T>(this.at(index));
  }

  @inline @operator('[]=') set(index: i32, value: T): void {
    store<T>(this.at(index), value);
  }
}

export type Words = Run<i32>;
export type Reals = Run<f32>;

@inline export function words(at: usize): Words {
  return changetype<Words>(at);
}

@inline export function reals(at: usize): Reals {
  return changetype<Reals>(at);
}

@inline export function copyWords(to: Words, from: Words, count: i32): void {
  memory.copy(to.at(0), from.at(0), (<usize>count) << 2);
}

/** Cheaper than `copyWords` for a short run, but overwrites up to a vector past the end. */
@inline export function pourWords(to: Words, from: Words, count: i32): void {
  let i = 0;
  do I.store(to.at(i), I.load(from.at(i)));
  while ((i += LANES) < count);
}

@inline export function clearWords(run: Words, count: i32): void {
  memory.fill(run.at(0), 0, (<usize>count) << 2);
}

/** `to[i] = table[indexes[i]]`. Like `pourWords` it writes up to a vector past the end. */
export function gatherWords(to: Words, table: Words, indexes: Words, count: i32): void {
  const beyond = I.load(indexes.at(count));
  I.store(indexes.at(count), I.splat(0));
  let i = 0;
  do I.store(to.at(i), I.lookUp(table.at(0), indexes.at(i)));
  while ((i += LANES) < count);
  I.store(indexes.at(count), beyond);
}

/** Whether all of a run is one value. */
export function isUniform(run: Words, count: i32): bool {
  const first = I.splat(run[0]);
  for (let i = 0; i < count; i += LANES) {
    if (M.bits(M.unless(M.first(count - i), I.equal(I.load(run.at(i)), first)))) return false;
  }
  return true;
}
