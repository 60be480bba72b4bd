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
import { kth } from '../select/kth';
import { Columns } from '../store/columns';
import { Slots } from '../store/slots';
import { itemBuffer, scratch } from '../workspace/workspace';

/** The most that the wide gaps in a sample of one scale exceed the tight ones by. For an even scatter it is 5 times. */
const ONE_SCALE: f32 = 32;

const BOXES = memory.data(2 * BOX_BYTES, 8);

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
    return changetype<Box>(BOXES);
  }

  /** The same without outliers. */
  @inline get core(): Box {
    return this.extent.next;
  }
}

export const survey = changetype<Survey>(memory.data(offsetof<Survey>(), 8));

function quantile(values: Words, count: i32, rank: i32): i32 {
  const below = scratch.allocate(count);
  const value = kth(values, count, rank, below, scratch.allocate(count));
  scratch.free(below);
  return value;
}

function findCore(sample: Columns, sampled: i32, values: Words): void {
  const trimmed = sampled >> 4;
  for (let axis = 0; axis < sample.dims; axis++) {
    for (let i = 0; i < sampled; i++) values[i] = toOrdered(sample.field(axis)[i]);
    const lo = fromOrdered(quantile(values, sampled, trimmed));
    const hi = fromOrdered(quantile(values, sampled, sampled - 1 - trimmed));
    survey.core.lo[axis] = fastMax(survey.extent.lo[axis], lo - (hi - lo));
    survey.core.hi[axis] = fastMin(survey.extent.hi[axis], hi + (hi - lo));
  }
}

/** The median distance from one of the sample to its nearest neighbour there. */
function medianGap(sample: Columns, sampled: i32, gaps: Words): f32 {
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
  const tight = fromBits(quantile(gaps, sampled, sampled / 10));
  survey.isOneScale = fromBits(quantile(gaps, sampled, (sampled * 9) / 10)) <= tight * ONE_SCALE * ONE_SCALE;
  return sqrt(fromBits(quantile(gaps, sampled, sampled >> 1)));
}

/** Surveys the first `count` slots. */
export function takeSurvey(slots: Slots, count: i32): void {
  const dims = slots.dims;
  for (let i = 0; i < 12; i++) survey.extent.lo[i] = 0;
  survey.spacing = survey.evenSpacing = survey.usualSize = survey.medianSize = 0;
  survey.isOneScale = false;
  if (!count) return;

  // One slot from each of `sampled` equal ranges, so that none is taken twice.
  const sampled = min(count, min(SURVEY_SAMPLE, 24 + (count >> 5)));
  const each = count / sampled;
  const spare = count - each * sampled;
  const values = scratch.allocate(sampled);
  for (let i = 0; i < sampled; i++) values[i] = i * each + min(i, spare) + hashToRange(i, each);
  itemBuffer.gather(0, slots, values, sampled);

  slots.measure(0, count, survey.extent);
  findCore(itemBuffer, sampled, values);
  survey.evenSpacing = spacingIn(survey.core, dims, count);
  // Half of all items have no neighbour within the ball that holds ln 2 of them on average.
  if (sampled > 1)
    survey.spacing =
      medianGap(itemBuffer, sampled, values) * nthRoot((unitBall(dims) * <f32>sampled) / (0.693 * <f32>count), dims);

  for (let i = 0; i < sampled; i++) values[i] = toBits(abs(itemBuffer.sizeOf(i)));
  survey.medianSize = fromBits(quantile(values, sampled, sampled >> 1));
  survey.usualSize = fromBits(quantile(values, sampled, (sampled * 9) / 10));
  scratch.free(values);
}
