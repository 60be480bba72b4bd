// The queries that ask one question. See types/spatial-index.ts for the contract, and check/request.ts for why each reads all
// its arguments before it takes the block.
//
// Each query reads its own options and passes on the values. A helper that read them for all would see so
// many shapes of object that the engine would stop caching its loads.

import { Arg, Axes, NONE, Query } from '../../assembly/protocol.js';
import { answer, answerInSteps } from '../calls/answer.js';
import type { Call } from '../calls/call.js';
import type { IndexState } from '../calls/index-state.js';
import { findCell, initialStructure, listCells, readStats, structureInUse } from '../calls/inspect.js';
import { runSingle } from '../calls/single.js';
import {
  checkExclude,
  endSweep,
  readBackfaces,
  readDistances,
  readFlag,
  readLimit,
  readMask,
  readMaxDistance,
  readPlanes,
  readRadius,
  readRings,
  readSorted,
  refuseDistance,
  requireOnPoints,
} from '../check/arguments.js';
import {
  checkOrder,
  readCorner,
  readDirection,
  readHalfSize,
  readPoint,
  readRotation,
} from '../check/points.js';
import { checkCount, checkObject, refuseType } from '../check/refuse.js';
import { NO_OPTIONS, signature } from '../check/signature.js';
import { type Hits, hitsFor } from '../results/results.js';
import type { Point } from '../types/queries.js';
import type { Cell, CellContents, Stats } from '../types/spatial-index.js';
import { ItemSet, STATE } from './item-set.js';
import { SIGHT, readSight } from './sight.js';

import type * as Options from '../types/queries.js';

const SINGLE = ['mask', 'exclude', 'filter'] as const;
const WITHIN = [...SINGLE, 'sorted', 'limit', 'out'] as const;
const CAST = [
  ...SINGLE,
  'maxDistance',
  'radius',
  'refine',
  'backfaces',
  'sorted',
  'normals',
  'limit',
  'out',
] as const;

const checkNearest = signature<Options.NearestOptions>(
  'nearest',
  [...SINGLE, ...SIGHT, 'maxDistance', 'sorted', 'rings', 'normals', 'out'],
  'k',
);
const checkClosest = signature<Options.ClosestOptions>('closest', [...SINGLE, ...SIGHT, 'maxDistance']);
const checkWithinRadius = signature<Options.WithinRadiusOptions>(
  'withinRadius',
  [...WITHIN, ...SIGHT, 'distances'],
  'radius',
);
const checkWithinBox = signature<Options.WithinOptions>('withinBox', [...WITHIN]);
const checkWithinOrientedBox = signature<Options.WithinOptions>('withinOrientedBox', [...WITHIN]);
const checkWithinPlanes = signature<Options.WithinOptions>('withinPlanes', [...WITHIN]);
const checkRaycast = signature<Options.RaycastOptions>('raycast', [...CAST]);
const checkSweep = signature<Options.SweepOptions>('sweep', [...CAST]);
const checkEnclosing = signature<Options.EnclosingOptions>('enclosing', ['mask', 'out']);

export function readSelection(state: IndexState, call: Call, mask?: number, exclude?: number): void {
  readMask(call, mask);
  if (exclude !== undefined) call.exclude = checkExclude(exclude, state.readable().capacity);
}

export class SingleQueries extends ItemSet {
  nearest(point: Point, k: number, options: Options.NearestOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkNearest(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('point', point, state.config.axes, call.point);
    call.limit = checkCount('k', k);
    readSelection(state, call, options.mask, options.exclude);
    if ('maxDistance' in options) readMaxDistance(call, options);
    readSorted(call, options.sorted);
    if ('facing' in options || 'halfAngle' in options || 'blockedBy' in options)
      readSight(state, call, options);
    readRings(call, options.rings);
    readFlag(call, 'normals', options.normals, Arg.HasNormals);
    return answer(state, Query.Nearest, call, options.filter, out);
  }

  closest(point: Point, options: Options.ClosestOptions = NO_OPTIONS): number {
    checkObject('options', options);
    checkClosest(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('point', point, state.config.axes, call.point);
    call.limit = 1;
    call.isSorted = false;
    readSelection(state, call, options.mask, options.exclude);
    if ('maxDistance' in options) readMaxDistance(call, options);
    if ('facing' in options || 'halfAngle' in options || 'blockedBy' in options)
      readSight(state, call, options);
    const { filter } = options;

    const block = state.queryable();
    let id = NONE;
    if (filter === undefined) {
      if (runSingle(block, Query.Nearest, call)) id = block.kernel.ids.whole[0];
    } else {
      const accepted = state.runFiltered(block, Query.Nearest, call, filter);
      if (accepted.count) id = accepted.ids.array[0];
    }
    state.giveBack(call);
    return id;
  }

  withinRadius(point: Point, radius: number, options: Options.WithinRadiusOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkWithinRadius(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('point', point, state.config.axes, call.point);
    if (typeof radius !== 'number' || !(radius >= 0)) refuseDistance('radius', radius);
    call.distance = Math.abs(radius);
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    readDistances(call, options);
    if ('facing' in options || 'halfAngle' in options || 'blockedBy' in options)
      readSight(state, call, options);
    return answer(state, Query.WithinRadius, call, options.filter, out);
  }

  withinBox(min: Point, max: Point, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkWithinBox(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { axes } = state.config;
    readCorner('min', min, axes, call.point);
    readCorner('max', max, axes, call.vector);
    checkOrder('', axes, call.point, call.vector);
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    return answer(state, Query.WithinBox, call, options.filter, out);
  }

  withinOrientedBox(
    center: Point,
    halfSize: Point,
    rotation: Options.Rotation,
    options: Options.WithinOptions = NO_OPTIONS,
  ): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkWithinOrientedBox(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { axes } = state.config;
    readPoint('center', center, axes, call.point);
    readHalfSize(halfSize, axes, call.vector);
    readRotation(rotation, axes, call.rotation);
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    return answer(state, Query.WithinOrientedBox, call, options.filter, out);
  }

  withinPlanes(planes: ArrayLike<number>, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkWithinPlanes(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPlanes(call, planes);
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    readSorted(call, options.sorted);
    return answer(state, Query.WithinPlanes, call, options.filter, out);
  }

  raycast(origin: Point, direction: Point, options: Options.RaycastOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkRaycast(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('origin', origin, state.config.axes, call.point);
    readDirection(direction, state.config.axes, call.vector);
    if (!readRadius(call, options)) requireOnPoints(call, 'radius');
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    if ('maxDistance' in options) readMaxDistance(call, options);
    readSorted(call, options.sorted);
    readBackfaces(call, options.backfaces);
    readFlag(call, 'normals', options.normals, Arg.HasNormals);
    const { filter, refine } = options;
    if (refine === undefined) return answer(state, Query.Raycast, call, filter, out);
    return answerInSteps(state, Query.Raycast, call, filter, out, refine);
  }

  sweep(from: Point, to: Point, options: Options.SweepOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkSweep(options);
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('from', from, state.config.axes, call.point);
    readPoint('to', to, state.config.axes, call.vector);
    if (!readRadius(call, options)) requireOnPoints(call, 'radius');
    readSelection(state, call, options.mask, options.exclude);
    readLimit(call, options.limit);
    if ('maxDistance' in options) readMaxDistance(call, options);
    readSorted(call, options.sorted);
    readBackfaces(call, options.backfaces);
    readFlag(call, 'normals', options.normals, Arg.HasNormals);
    const { filter, refine } = options;
    if (refine === undefined) return answer(state, Query.Sweep, call, filter, out);
    endSweep(call);
    return answerInSteps(state, Query.Sweep, call, filter, out, refine);
  }

  enclosing(point: Point, options: Options.EnclosingOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = hitsFor(options.out);
    checkEnclosing(options);
    const state = this[STATE];
    const call = state.takeCall();
    const { shape, axes } = state.config;
    if (!shape.hasLines) refuseType('the shape', shape.name, "'capsule' for enclosing");
    if (axes === Axes.XYZ) refuseType('the axes', 'xyz', "'xy' or 'xz' for enclosing");
    readPoint('point', point, axes, call.point);
    readMask(call, options.mask);
    return answer(state, Query.Enclosing, call, undefined, out);
  }

  get structure(): Stats['structure'] {
    const { block, config } = this[STATE];
    return block ? structureInUse(block) : initialStructure(config);
  }

  cells(): Cell[] {
    return listCells(this[STATE].readable());
  }

  cellAt(point: Point): CellContents | null {
    const state = this[STATE];
    const call = state.takeCall();
    readPoint('point', point, state.config.axes, call.point);
    const cell = findCell(state.readable(), call);
    state.giveBack(call);
    return cell;
  }

  stats(): Stats {
    return readStats(this[STATE].readable());
  }
}
