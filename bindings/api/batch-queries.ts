// The queries that answer for many items or points in one call. They read their options as those in single-queries.ts do.

import { Arg, Query } from '../../assembly/protocol.js';
import { runBatch } from '../calls/batch.js';
import { answerEach, readQuestions } from '../calls/each.js';
import { collectPairs } from '../calls/pairs.js';
import { collectSums, readValues } from '../calls/sums.js';
import {
  checkFlag,
  readBackfaces,
  readBetween,
  readDistances,
  readFlag,
  readLimit,
  readMask,
  readMaxDistance,
  readPairDistance,
  readSorted,
  requireOnPoints,
} from '../check/arguments.js';
import { checkInterleaved } from '../check/lists.js';
import { LARGEST, SIZE, checkCount, checkObject, refuseRange, refuseType } from '../check/refuse.js';
import { NO_OPTIONS, signature } from '../check/signature.js';
import { NeighborSums, Neighborhoods, Pairs, resultFor, storageOf } from '../results/results.js';
import { STATE, checkOtherIndex } from './item-set.js';
import { SIGHT, readSightEach } from './sight.js';
import { SingleQueries } from './single-queries.js';

import type * as Options from '../types/queries.js';

const EACH = ['mask', 'exclude'] as const;

const checkPairs = signature<Options.PairsOptions>('pairs', [
  'mask',
  'distance',
  'between',
  'against',
  'contacts',
  'sorted',
  'out',
]);
const checkNeighbors = signature<Options.NeighborsOptions>(
  'neighbors',
  ['mask', 'maxDistance', 'between', 'out'],
  'k',
);
const checkNeighborSums = signature<Options.NeighborSumsOptions>('neighborSums', [
  'mask',
  'distance',
  'between',
  'pulls',
  'values',
  'out',
]);
const checkNearestEach = signature<Options.NearestEachOptions>(
  'nearestEach',
  [...EACH, ...SIGHT, 'maxDistance', 'sorted', 'normals', 'out'],
  'k',
);
const checkWithinRadiusEach = signature<Options.WithinRadiusEachOptions>(
  'withinRadiusEach',
  [...EACH, ...SIGHT, 'sorted', 'limit', 'distances', 'out'],
  'radius',
);
const checkSweepEach = signature<Options.SweepEachOptions>('sweepEach', [
  ...EACH,
  'maxDistance',
  'radius',
  'limit',
  'sorted',
  'backfaces',
  'normals',
  'out',
]);

export class BatchQueries extends SingleQueries {
  pairs(options: Options.PairsOptions = NO_OPTIONS): Pairs {
    checkObject('options', options);
    const given = options.out;
    const out = resultFor(given, Pairs, 'Pairs');
    const to = storageOf(out);
    checkPairs(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { against, contacts = false } = options;
    const other =
      against === undefined
        ? state
        : checkOtherIndex(state, 'against', against, 'leave it out for pairs within this one');
    checkFlag('contacts', contacts);
    readPairDistance(call, options, other.config);
    readMask(call, options.mask);
    readBetween(call, options.between);
    readSorted(call, options.sorted);
    const here = state.queryable();
    if (!other.block) throw new TypeError('against must be an index in use, but has been disposed');
    const there = other === state ? here : other.queryable();
    collectPairs(here, there, call, contacts, to);
    if (given === undefined) to.spills = undefined;
    state.giveBack(call);
    return out;
  }

  neighbors(k: number, options: Options.NeighborsOptions = NO_OPTIONS): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const to = storageOf(out);
    checkNeighbors(options);
    const state = this[STATE];
    const call = state.takeCall();
    call.limit = checkCount('k', k);
    if ('maxDistance' in options) readMaxDistance(call, options);
    readMask(call, options.mask);
    readBetween(call, options.between);
    runBatch(state.queryable(), Query.Neighbors, call, to);
    state.giveBack(call);
    return out;
  }

  neighborSums(options: Options.NeighborSumsOptions = NO_OPTIONS): NeighborSums {
    checkObject('options', options);
    const out = resultFor(options.out, NeighborSums, 'NeighborSums');
    const to = storageOf(out);
    checkNeighborSums(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { config } = state;
    if (!config.shape.isRound)
      refuseType('the shape', config.shape.name, "'point' or 'sphere' for neighborSums");
    readPairDistance(call, options, config);
    if (Math.fround(call.distance) > LARGEST) refuseRange('distance', call.distance, SIZE);
    readMask(call, options.mask);
    readBetween(call, options.between);
    const { pulls, values } = options;
    readFlag(call, 'pulls', pulls, Arg.HasPulls);
    if (values !== undefined) {
      call.set(Arg.HasValues, 1);
      checkInterleaved('values', values, config.width);
      readValues(values, state, call.list);
    }
    collectSums(state.queryable(), call, values, to);
    call.list.close();
    state.giveBack(call);
    return out;
  }

  nearestEach(
    points: ArrayLike<number>,
    k: number,
    options: Options.NearestEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    checkNearestEach(options);
    const state = this[STATE];
    const call = state.takeCall();
    call.limit = checkCount('k', k);
    const questions = readQuestions(state, call, 'points', points, options);
    const { maxDistance = Infinity } = options;
    questions.readOption('maxDistance', maxDistance, Arg.Distance);
    readSorted(call, options.sorted);
    readFlag(call, 'normals', options.normals, Arg.HasNormals);
    readSightEach(state, call, options);
    return answerEach(state, Query.Nearest, call, out);
  }

  withinRadiusEach(
    points: ArrayLike<number>,
    radius: Options.PerRow,
    options: Options.WithinRadiusEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    checkWithinRadiusEach(options);
    const state = this[STATE];
    const call = state.takeCall();
    const questions = readQuestions(state, call, 'points', points, options);
    questions.readOption('radius', radius, Arg.Distance);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    readDistances(call, options);
    readSightEach(state, call, options);
    return answerEach(state, Query.WithinRadius, call, out);
  }

  sweepEach(
    from: ArrayLike<number>,
    to: ArrayLike<number>,
    options: Options.SweepEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    checkSweepEach(options);
    const state = this[STATE];
    const call = state.takeCall();
    const questions = readQuestions(state, call, 'from', from, options);
    questions.readPoints('to', to, Arg.Vector);
    const { radius, maxDistance = Infinity, normals } = options;
    if (radius === undefined) requireOnPoints(call, 'radius');
    questions.readOption('radius', radius === undefined ? 0 : radius, Arg.Radius);
    questions.readOption('maxDistance', maxDistance, Arg.Distance);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    readBackfaces(call, options.backfaces);
    readFlag(call, 'normals', normals, Arg.HasNormals);
    return answerEach(state, Query.Sweep, call, out);
  }
}
