/** Seeded numbers from integer arithmetic alone, so that every JavaScript engine draws the same scenes. */
export class Random {
  constructor(private state: number) {}

  /** Starts afresh in place, since terrains and questioners hold on to this object. */
  reseed(seed: number) {
    this.state = seed;
  }

  uint32() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  }

  /** In [min, max). */
  real(min = 0, max = 1) {
    return min + (this.uint32() / 0x1_0000_0000) * (max - min);
  }

  /** In [min, max]. */
  int(min: number, max: number) {
    return Math.floor(this.real(min, max + 1));
  }

  /** Bell-shaped, with mean 0 and deviation 1. */
  bell() {
    return this.real(-1, 1) + this.real(-1, 1) + this.real(-1, 1);
  }

  /** Spread evenly over the orders of magnitude from 10^min up to 10^max. */
  magnitude(min: number, max: number) {
    return this.real(1, 10) * Number(`1e${this.int(min, max - 1)}`);
  }

  chance(probability: number) {
    return this.real() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)];
  }

  shuffled<T>(values: Iterable<T>) {
    const result = [...values];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.int(0, i);
      [result[i], result[j]] = [result[j], result[i]];
    }
    return result;
  }
}

export function times<T>(count: number, make: (i: number) => T) {
  const values: T[] = [];
  for (let i = 0; i < count; i++) values.push(make(i));
  return values;
}

export const range = (count: number) => times(count, (i) => i);
