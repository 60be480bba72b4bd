import fc from 'fast-check';
import { Random, times } from '../support/random.js';

const BOUNDS = [0, ...times(15, (i) => 2 ** i)];

/** A whole number or `Infinity`, drawn in any way, that shrinks towards 0. fast-check's own are drawn evenly. */
export class Count extends fc.Arbitrary<number> {
  constructor(private readonly draw: (random: Random) => number) {
    super();
  }

  generate(source: fc.Random) {
    return new fc.Value(this.draw(new Random(source.nextInt(0, 2 ** 31 - 1))), undefined);
  }

  canShrinkWithoutContext() {
    return false;
  }

  shrink(count: number, context: unknown) {
    if (count < Infinity) return fc.nat().shrink(count, context);
    return fc.Stream.of(...BOUNDS.map((bound) => new fc.Value(bound, undefined)));
  }
}
