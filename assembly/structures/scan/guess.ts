// Guessing a radius for the k nearest from a sample of the caller's positions.

import { F, LANES } from 'lanes';
import { fastMax, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { D2, D3 } from '../../base/tags';
import { kth } from '../../select/kth';
import { Items } from '../../store/items';
import { query, scratch } from '../../workspace/workspace';
import { entryCount } from './entries';
import { Listed, Paired, Strided, entryAddress, entryStep, squaredDistances } from './layout';
import { filterBall } from './state';

/** The number of samples behind a guess, whose area is then off by about 1.4 / √SAMPLES. */
const SAMPLES = 128;

/** Takes SAMPLES samples of `each` entries from all over, and writes the least squared distance in each. */
function sampleMinima<L, D>(items: Items, minima: Words, each: i32): void {
  const origin = items.origins[0];
  const step = items.positionStep;
  const between = items.origins[1] - origin;
  const x = F.splat(filterBall.x);
  const y = F.splat(filterBall.y);
  const z = F.splat(filterBall.z);
  // Eight neighbours go to eight samples, so that a cache line is used whole.
  const leap = (entryCount(items) / ((SAMPLES >> 3) * each)) & ~7;
  const stride = <usize>((SAMPLES >> 3) * leap) * entryStep<L>(items);
  for (let sample = 0; sample < SAMPLES; sample += LANES) {
    let at = entryAddress<L>(items, (sample >> 3) * leap + (sample & 7));
    let least = F.splat(Infinity);
    let left = each;
    do {
      least = F.min(least, squaredDistances<L, D>(at, origin, step, between, x, y, z));
      at += stride;
    } while (--left);
    F.store(minima.at(sample), least);
  }
}

/**
 * Sets `query.guess` to a radius around `filterBall`'s centre that may hold `wanted` items, unless there are too few to
 * sample. A ball with a share p of the items holds the nearest of n of them with chance 1 - (1 - p)ⁿ; so count off that
 * many of the samples' minima, and a few for luck.
 */
export function guessBySampling(items: Items, wanted: i32): void {
  const share = <f32>wanted / <f32>items.size;
  const each = min(<i32>(0.7 / share) + 1, entryCount(items) / (8 * SAMPLES));
  if (each < 1) return;
  let outside: f32 = 1;
  for (let i = 0; i < each; i++) outside *= fastMax(0, 1 - share);
  const expected = <f32>SAMPLES * (1 - outside);
  const rank = min(<i32>(expected + 1.5 * sqrt(expected * outside) + 1), SAMPLES - 1);

  const minima = scratch.allocate(SAMPLES);
  if (items.notes.isListed) {
    if (items.dims == 3) sampleMinima<Listed, D3>(items, minima, each);
    else sampleMinima<Listed, D2>(items, minima, each);
  } else if (items.dims == 3) sampleMinima<Strided, D3>(items, minima, each);
  else if (items.positionStep == 8) sampleMinima<Paired, D2>(items, minima, each);
  else sampleMinima<Strided, D2>(items, minima, each);
  query.guess = sqrt(fromBits(kth(minima, SAMPLES, rank, minima, scratch.allocate(SAMPLES))));
  scratch.free(minima);
}
