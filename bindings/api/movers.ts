// The calls that move something through the items. They read their options as those in single-queries.ts do.

import { Arg } from '../../assembly/protocol.js';
import { endRows, readQuestions } from '../calls/each.js';
import { answerSlides } from '../calls/slide.js';
import { readRadius } from '../check/arguments.js';
import { checkHeights, readHeight, readIgnoredY, readUp } from '../check/movers.js';
import { readPoint } from '../check/points.js';
import { SIZE, checkObject, refuse } from '../check/refuse.js';
import { signature } from '../check/signature.js';
import { Moves, resultFor } from '../results/results.js';
import type { Point, SlideEachOptions, SlideOptions } from '../types/queries.js';
import { BatchQueries } from './batch-queries.js';
import { STATE } from './item-set.js';
import { readSelection } from './single-queries.js';

const SLIDE = ['radius', 'height', 'up', 'maxSlope', 'mask', 'exclude', 'out'] as const;

const checkSlide = signature<SlideOptions>('slide', [...SLIDE]);
const checkSlideEach = signature<SlideEachOptions>('slideEach', [...SLIDE]);

export class MoverQueries extends BatchQueries {
  slide(from: Point, to: Point, options: SlideOptions): Moves {
    checkObject('options', options);
    const out = resultFor(options.out, Moves, 'Moves');
    checkSlide(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { axes } = state.config;
    readPoint('from', from, axes, call.point);
    readPoint('to', to, axes, call.vector);
    readIgnoredY(to, axes, call.ignored);
    if (!readRadius(call, options)) refuse('radius', undefined, SIZE);
    readSelection(state, call, options.mask, options.exclude);
    const hasHeight = readHeight(call, options);
    readUp(call, options, hasHeight);
    if (hasHeight) checkHeights(call, 1);
    answerSlides(state, call, out, call.ignored);
    state.giveBack(call);
    return out;
  }

  slideEach(from: ArrayLike<number>, to: ArrayLike<number>, options: SlideEachOptions): Moves {
    checkObject('options', options);
    const out = resultFor(options.out, Moves, 'Moves');
    checkSlideEach(options);
    const state = this[STATE];
    const call = state.takeCall();
    const questions = readQuestions(state, call, 'from', from, options);
    questions.readPoints('to', to, Arg.Vector);
    const hasHeight = questions.readSizes(options);
    readUp(call, options, hasHeight);
    if (hasHeight)
      checkHeights(call, questions.count, questions.columnOf(Arg.Height), questions.columnOf(Arg.Radius));
    answerSlides(state, call, out, questions.columnOf(Arg.Vector)!, questions);
    endRows(state, call);
    return out;
  }
}
