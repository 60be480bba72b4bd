// Guessing a radius for the k nearest from a sample of the items.

import { F, I, LANES } from 'lanes';
import { fastMax, fromBits } from '../../base/numbers';
import { Words } from '../../base/pointer';
import { D2, D3 } from '../../base/tags';
import { Context } from '../../context/context';
import { kth } from '../../select/kth';
import { squaredCentreDistance } from '../../shapes/fields';
import { Fields } from '../../store/fields';
import { lacks } from '../../store/layers';

/** The number of samples behind a guess, whose area is then off by about 1.4 / √SAMPLES. */
const SAMPLES = 128;

/** The slots in a cache line of a column. */
const LINE = 16;

/** Takes SAMPLES samples of `each` slots from all over, and writes the least squared distance of an item in the mask in each. */
function sampleMinima<D>(ctx: Context, items: Fields, count: i32, each: i32, minima: Words): void {
  const pitch = items.pitch;
  const toLayers = items.layers.at(0) - items.base;
  const mask = I.splat(ctx.mask);
  const mayHide = !(items.sharedLayers & ctx.mask);
  const never = F.splat(Infinity);
  // A line's slots go to as many samples, so that it is used whole.
  const lines = SAMPLES / LINE;
  const leap = (count / (lines * each)) & -LINE;

  for (let sample = 0; sample < SAMPLES; sample += LANES) {
    let at = items.at((sample / LINE) * leap + (sample % LINE));
    let least = never;
    let left = each;
    do {
      const squared = squaredCentreDistance<D>(at, pitch, ctx.probe.at(0), 4);
      if (!mayHide) least = F.min(least, squared);
      else least = F.min(least, F.choose(lacks(I.load(at + toLayers), mask), never, squared));
      at += 4 * lines * leap;
    } while (--left);
    F.store(minima.at(sample), least);
  }
}

/**
 * Sets `ctx.guess` to a radius around the probe that may hold `wanted` items, unless there are too few to sample. A ball
 * with a share p of the slots holds the nearest of n of them with chance 1 - (1 - p)ⁿ; so count off that many of the
 * samples' minima, and a few for luck.
 */
export function guessBySampling(ctx: Context, items: Fields, count: i32, wanted: i32): void {
  const share = <f32>wanted / <f32>count;
  const each = min(<i32>(0.7 / share) + 1, count / (8 * SAMPLES));
  if (each < 1) return;

  let outside: f32 = 1;
  for (let i = 0; i < each; i++) outside *= fastMax(0, 1 - share);
  const expected = <f32>SAMPLES * (1 - outside);
  const rank = min(<i32>(expected + 1.5 * sqrt(expected * outside) + 1), SAMPLES - 1);

  const minima = ctx.scratch.allocate(SAMPLES);
  if (items.dims == 2) sampleMinima<D2>(ctx, items, count, each, minima);
  else sampleMinima<D3>(ctx, items, count, each, minima);
  ctx.guess = sqrt(fromBits(kth(minima, SAMPLES, rank, minima, ctx.scratch.allocate(SAMPLES))));
  ctx.scratch.free(minima);
}
