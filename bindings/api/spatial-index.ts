// The half of an index that answers queries. See types/spatial-index.ts for the contract, and request.ts for
// why each query reads all its arguments before it takes the block.
//
// Each query reads its own options and passes on the values. A helper that read them for all would see so
// many shapes of object that the engine would stop caching its loads.

import { Arg, NONE, QueryKind, Shape } from '../../assembly/protocol.js';
import { collectAgainst } from '../calls/against.js';
import { answer, answerEach, answerInSteps } from '../calls/answer.js';
import {
  NO_OPTIONS,
  ONLY_TOUCHING,
  checkExclude,
  checkFlag,
  readBetween,
  readDistances,
  readLimit,
  readMask,
  readMaxDistance,
  readPairDistance,
  readPlanes,
  readRayRadius,
  readRings,
  readSorted,
  refuseDistance,
  requireOnPoints,
} from '../check/arguments.js';
import { collectNeighbors, collector } from '../calls/batches.js';
import { SHAPE_NAMES } from '../check/config.js';
import { readQuestions, readReach } from '../calls/each.js';
import type { IndexState } from '../calls/index-state.js';
import { findCell, initialStructure, listCells, readStats, structureInUse } from '../calls/inspect.js';
import { ItemSet, STATE } from './item-set.js';
import { checkInterleaved, readValues } from '../check/lists.js';
import { addContacts } from '../calls/normals.js';
import {
  AXIS_NAMES,
  checkOrder,
  endSweep,
  readCorner,
  readDirection,
  readHalfSize,
  readPoint,
  readRotation,
} from '../check/points.js';
import { LARGEST, SIZE, checkCount, checkObject, refuseRange, refuseType } from '../check/refuse.js';
import { Query, type Request } from '../check/request.js';
import {
  type Hits,
  Neighborhoods,
  NeighborSums,
  Pairs,
  hitsFor,
  resultFor,
  storageOf,
} from '../results/results.js';
import { save } from '../saving/saving.js';
import { radiusKind, runSingle } from '../calls/single.js';
import type { Bytes } from '../types/arrays.js';
import type * as Options from '../types/queries.js';
import type { Point } from '../types/queries.js';
import type { Cell, CellContents, Stats } from '../types/spatial-index.js';
import { checkOptions } from '../check/unknown-options.js';

function beginQuery(state: IndexState, query: Query, options: object): Request {
  if (options !== NO_OPTIONS) checkOptions(query, options);
  return state.takeRequest();
}

function readSelection(state: IndexState, request: Request, mask?: number, exclude?: number): void {
  readMask(request, mask);
  if (exclude !== undefined) request.exclude = checkExclude(exclude, state.readable().capacity);
}

function checkAgainst(state: IndexState, against: unknown): IndexState {
  if (!(against instanceof Index)) refuseType('against', against, 'an index');
  const other = against[STATE];
  const { axes } = state.config;
  if (other === state)
    throw new TypeError('against must be another index: leave it out for pairs within this one');
  if (other.arenas !== state.arenas)
    throw new TypeError('against must be an index from the same load(), but is from another');
  if (other.config.axes !== axes)
    refuseType(
      'the axes of against',
      AXIS_NAMES[other.config.axes],
      `'${AXIS_NAMES[axes]}', as they are here`,
    );
  return other;
}

export class Index extends ItemSet {
  get structure(): Stats['structure'] {
    const { block, config } = this[STATE];
    return block ? structureInUse(block) : initialStructure(config);
  }

  nearest(point: Point, k: number, options: Options.NearestOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.Nearest, options);
    readPoint('point', point, state.config.axes, request.point);
    request.limit = checkCount('k', k);
    readSelection(state, request, options.mask, options.exclude);
    if ('maxDistance' in options) readMaxDistance(request, options);
    readSorted(request, options.sorted);
    readRings(request, options.rings);
    return answer(state, Query.Nearest, request, options.filter, out);
  }

  closest(point: Point, options: Options.ClosestOptions = NO_OPTIONS): number {
    checkObject('options', options);
    const state = this[STATE];
    const request = beginQuery(state, Query.Closest, options);
    readPoint('point', point, state.config.axes, request.point);
    request.limit = 1;
    request.isSorted = false;
    readSelection(state, request, options.mask, options.exclude);
    if ('maxDistance' in options) readMaxDistance(request, options);
    const { filter } = options;

    const block = state.queryable();
    let id = NONE;
    if (filter === undefined) {
      if (runSingle(block, Query.Closest, request)) id = block.ids[0];
    } else {
      const { accepted } = state.runFiltered(block, Query.Closest, request, filter);
      if (accepted.count) id = accepted.ids.array[0];
    }
    state.giveBack(request);
    return id;
  }

  withinRadius(point: Point, radius: number, options: Options.WithinRadiusOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.WithinRadius, options);
    readPoint('point', point, state.config.axes, request.point);
    if (typeof radius !== 'number' || !(radius >= 0)) refuseDistance('radius', radius);
    request.distance = Math.abs(radius);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    readSorted(request, options.sorted);
    readDistances(request, options);
    return answer(state, Query.WithinRadius, request, options.filter, out);
  }

  withinBox(min: Point, max: Point, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.WithinBox, options);
    const { axes } = state.config;
    readCorner('min', min, axes, request.point);
    readCorner('max', max, axes, request.vector);
    checkOrder('', axes, request.point, request.vector);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    readSorted(request, options.sorted);
    return answer(state, Query.WithinBox, request, options.filter, out);
  }

  withinOrientedBox(
    center: Point,
    halfSize: Point,
    rotation: Options.Rotation,
    options: Options.WithinOptions = NO_OPTIONS,
  ): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.WithinOrientedBox, options);
    const { axes } = state.config;
    readPoint('center', center, axes, request.point);
    readHalfSize(halfSize, axes, request.vector);
    readRotation(rotation, axes, request.rotation);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    readSorted(request, options.sorted);
    return answer(state, Query.WithinOrientedBox, request, options.filter, out);
  }

  withinPlanes(planes: ArrayLike<number>, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.WithinPlanes, options);
    readPlanes(request, planes);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    readSorted(request, options.sorted);
    return answer(state, Query.WithinPlanes, request, options.filter, out);
  }

  raycast(origin: Point, direction: Point, options: Options.RaycastOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.Raycast, options);
    readPoint('origin', origin, state.config.axes, request.point);
    readDirection(direction, state.config.axes, request.vector);
    readRayRadius(request, options);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    if ('maxDistance' in options) readMaxDistance(request, options);
    const { filter, refine } = options;
    if (refine === undefined) return answer(state, Query.Raycast, request, filter, out);
    return answerInSteps(state, Query.Raycast, request, filter, out, refine);
  }

  sweep(from: Point, to: Point, options: Options.SweepOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    const state = this[STATE];
    const request = beginQuery(state, Query.Sweep, options);
    readPoint('from', from, state.config.axes, request.point);
    readPoint('to', to, state.config.axes, request.vector);
    readRayRadius(request, options);
    readSelection(state, request, options.mask, options.exclude);
    readLimit(request, options.limit);
    if ('maxDistance' in options) readMaxDistance(request, options);
    const { filter, refine } = options;
    const normals = checkFlag('normals', options.normals);
    if (refine === undefined && !normals) return answer(state, Query.Sweep, request, filter, out);
    endSweep(request);
    return answerInSteps(state, Query.Sweep, request, filter, out, refine, normals);
  }

  pairs(options: Options.PairsOptions = NO_OPTIONS): Pairs {
    checkObject('options', options);
    const given = options.out;
    const out = resultFor(given, Pairs, 'Pairs');
    const to = storageOf(out);
    const state = this[STATE];
    const request = beginQuery(state, Query.Pairs, options);
    const { against, contacts = false } = options;
    const other = against === undefined ? state : checkAgainst(state, against);
    checkFlag('contacts', contacts);
    readPairDistance(request, options, other.config);
    readMask(request, options.mask);
    readBetween(request, options.between);
    readSorted(request, options.sorted);
    const here = state.queryable();
    if (!other.block) throw new TypeError('against must be an index in use, but has been disposed');
    const there = other === state ? here : other.queryable();
    if (here === there) collector.collectPairs(here, request, QueryKind.Pairs, to);
    else collectAgainst(here, there, request, to);
    if (contacts) addContacts(here, there, to);
    if (given === undefined) to.spill = undefined;
    state.giveBack(request);
    return out;
  }

  neighbors(k: number, options: Options.NeighborsOptions = NO_OPTIONS): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const to = storageOf(out);
    const state = this[STATE];
    const request = beginQuery(state, Query.Neighbors, options);
    if (state.config.shape === Shape.OrientedBox)
      throw new TypeError(`neighbors needs distances, and there are none ${ONLY_TOUCHING} (use pairs)`);
    request.limit = checkCount('k', k);
    if ('maxDistance' in options) readMaxDistance(request, options);
    readMask(request, options.mask);
    readBetween(request, options.between);
    collectNeighbors(state.queryable(), request, to);
    state.giveBack(request);
    return out;
  }

  neighborSums(options: Options.NeighborSumsOptions = NO_OPTIONS): NeighborSums {
    checkObject('options', options);
    const out = resultFor(options.out, NeighborSums, 'NeighborSums');
    const to = storageOf(out);
    const state = this[STATE];
    const request = beginQuery(state, Query.NeighborSums, options);
    const { config } = state;
    if (config.shape > Shape.Sphere)
      refuseType('the shape', SHAPE_NAMES[config.shape], "'point' or 'sphere' for neighborSums");
    readPairDistance(request, options, config);
    if (Math.fround(request.distance) > LARGEST) refuseRange('distance', request.distance, SIZE);
    readMask(request, options.mask);
    readBetween(request, options.between);
    const { pulls, values } = options;
    request.hasPulls = checkFlag('pulls', pulls);
    request.hasValues = values !== undefined;
    if (values !== undefined) {
      checkInterleaved('values', values, config.width);
      readValues(values, state, request.list);
    }
    to.count = to.sums!.collect(state.queryable(), request, values);
    request.list.close();
    state.giveBack(request);
    return out;
  }

  nearestEach(
    points: ArrayLike<number>,
    k: number,
    options: Options.NearestEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const state = this[STATE];
    const request = beginQuery(state, Query.NearestEach, options);
    request.limit = checkCount('k', k);
    readQuestions(state, request, 'points', points, options);
    const { maxDistance = Infinity } = options;
    readReach(request, 'maxDistance', maxDistance);
    readSorted(request, options.sorted);
    return answerEach(state, QueryKind.Nearest, request, out);
  }

  withinRadiusEach(
    points: ArrayLike<number>,
    radius: Options.PerRow,
    options: Options.WithinRadiusEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const state = this[STATE];
    const request = beginQuery(state, Query.WithinRadiusEach, options);
    readQuestions(state, request, 'points', points, options);
    readReach(request, 'radius', radius);
    readLimit(request, options.limit);
    readSorted(request, options.sorted);
    readDistances(request, options);
    return answerEach(state, radiusKind(request), request, out);
  }

  sweepEach(
    from: ArrayLike<number>,
    to: ArrayLike<number>,
    options: Options.SweepEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const state = this[STATE];
    const request = beginQuery(state, Query.SweepEach, options);
    const questions = readQuestions(state, request, 'from', from, options);
    questions.readPoints('to', to, Arg.Vector);
    const { radius, maxDistance = Infinity, normals } = options;
    if (radius === undefined) requireOnPoints(request, 'radius');
    questions.readOption('radius', radius === undefined ? 0 : radius, Arg.Radius);
    readReach(request, 'maxDistance', maxDistance);
    // Even with no `maxDistance`, a sweep ends.
    request.distance = 0;
    readLimit(request, options.limit);
    return answerEach(state, QueryKind.Sweep, request, out, checkFlag('normals', normals));
  }

  save(): Bytes {
    const state = this[STATE];
    const block = state.readable();
    state.replaced?.checkPresent(block);
    return save(block);
  }

  cells(): Cell[] {
    return listCells(this[STATE].readable());
  }

  cellAt(point: Point): CellContents | null {
    const state = this[STATE];
    const request = state.takeRequest();
    readPoint('point', point, state.config.axes, request.point);
    const cell = findCell(state.readable(), request);
    state.giveBack(request);
    return cell;
  }

  stats(): Stats {
    return readStats(this[STATE].readable());
  }
}
