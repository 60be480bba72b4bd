// What a small sample says about the items: where most of them are, how close together and how large.

import { F, I, LANES } from 'lanes';
import { BOX_BYTES, Box, spacingIn } from '../base/box';
import { SURVEY_SAMPLE } from '../base/limits';
import {
  fastMax,
  fastMin,
  fromBits,
  fromOrdered,
  hashToRange,
  nthRoot,
  toBits,
  toOrdered,
  unitBall,
} from '../base/numbers';
import { Words } from '../base/pointer';
import { Context } from '../context/context';
import { kth } from '../select/kth';
import { Columns } from '../store/columns';
import { Fields } from '../store/fields';

/** The most that the wide gaps in a sample of one scale exceed the tight ones by. For an even scatter it is 5 times. */
const ONE_SCALE: f32 = 32;

@unmanaged
export class Survey {
  /** The side of a cube with one item in it, at the density that the median item lives in. 0 if most are piled up. */
  spacing: f32;
  /** The same if the items were spread evenly through the core. */
  evenSpacing: f32;
  /** Whether the spacing is of one order of magnitude or so everywhere, so that one cell size can serve. */
  isOneScale: bool;
  /** Nine items in ten are no larger. */
  usualSize: f32;
  medianSize: f32;

  /** The box around all centres. */
  @inline get extent(): Box {
    return changetype<Box>(changetype<usize>(this) + offsetof<Survey>());
  }

  /** The same without outliers. */
  @inline get core(): Box {
    return this.extent.next;
  }
}

function quantile(ctx: Context, values: Words, count: i32, rank: i32): i32 {
  const below = ctx.scratch.allocate(count);
  const value = kth(values, count, rank, below, ctx.scratch.allocate(count));
  ctx.scratch.free(below);
  return value;
}

function findCore(ctx: Context, survey: Survey, sample: Columns, sampled: i32, values: Words): void {
  const trimmed = sampled >> 4;
  for (let axis = 0; axis < sample.dims; axis++) {
    for (let i = 0; i < sampled; i++) values[i] = toOrdered(sample.field(axis)[i]);
    const lo = fromOrdered(quantile(ctx, values, sampled, trimmed));
    const hi = fromOrdered(quantile(ctx, values, sampled, sampled - 1 - trimmed));
    survey.core.lo[axis] = fastMax(survey.extent.lo[axis], lo - (hi - lo));
    survey.core.hi[axis] = fastMin(survey.extent.hi[axis], hi + (hi - lo));
  }
}

/** The median distance from one of the sample to its nearest neighbour there. */
function medianGap(ctx: Context, survey: Survey, sample: Columns, sampled: i32, gaps: Words): f32 {
  for (let i = 0; i < sampled; i += LANES) {
    let nearest = F.splat(Infinity);
    for (let other = 0; other < sampled; other++) {
      let squared = F.splat(0);
      for (let axis = 0; axis < sample.dims; axis++) {
        const column = sample.field(axis);
        const gap = F.sub(F.load(column.at(i)), F.splat(column[other]));
        squared = F.add(squared, F.mul(gap, gap));
      }
      nearest = F.choose(I.equal(I.from(i), I.splat(other)), nearest, F.min(nearest, squared));
    }
    F.store(gaps.at(i), nearest);
  }
  const tight = fromBits(quantile(ctx, gaps, sampled, sampled / 10));
  survey.isOneScale = fromBits(quantile(ctx, gaps, sampled, (sampled * 9) / 10)) <= tight * ONE_SCALE * ONE_SCALE;
  return sqrt(fromBits(quantile(ctx, gaps, sampled, sampled >> 1)));
}

/** Surveys the first `count` slots. The caller frees the survey. */
export function takeSurvey(ctx: Context, slots: Fields, count: i32): Survey {
  const itemBuffer = ctx.itemBuffer;
  const survey = ctx.scratch.create<Survey>(2 * BOX_BYTES);
  const dims = slots.dims;
  if (!count) return survey;

  // One slot from each of `sampled` equal ranges, so that none is taken twice.
  const sampled = min(count, min(SURVEY_SAMPLE, 24 + (count >> 5)));
  const each = count / sampled;
  const spare = count - each * sampled;
  const values = ctx.scratch.allocate(sampled);
  for (let i = 0; i < sampled; i++) itemBuffer.ids[i] = i * each + min(i, spare) + hashToRange(i, each);
  itemBuffer.loadByIds(slots, 0, sampled);

  slots.measure(0, count, survey.extent);
  findCore(ctx, survey, itemBuffer, sampled, values);
  survey.evenSpacing = spacingIn(survey.core, dims, count);
  // Half of all items have no neighbour within the ball that holds ln 2 of them on average.
  if (sampled > 1)
    survey.spacing =
      medianGap(ctx, survey, itemBuffer, sampled, values) *
      nthRoot((unitBall(dims) * <f32>sampled) / (0.693 * <f32>count), dims);

  for (let i = 0; i < sampled; i++) values[i] = toBits(abs(itemBuffer.sizeOf(i)));
  survey.medianSize = fromBits(quantile(ctx, values, sampled, sampled >> 1));
  survey.usualSize = fromBits(quantile(ctx, values, sampled, (sampled * 9) / 10));
  ctx.scratch.free(values);
  return survey;
}
