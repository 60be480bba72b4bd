// Reading `facing`, `halfAngle` and `blockedBy`, which the nearest and radius queries share.

import { Arg } from '../../assembly/protocol.js';
import type { Call } from '../calls/call.js';
import type { IndexState } from '../calls/index-state.js';
import { readPoint } from '../check/points.js';
import { ANGLE, HALF_TURN, refuse, refuseRange, refuseType } from '../check/refuse.js';
import { isPoint } from '../check/shapes.js';
import type { Sight, SightEach } from '../types/queries.js';
import { checkOtherIndex } from './item-set.js';

export const SIGHT = ['facing', 'halfAngle', 'blockedBy'] as const;

function checkShape({ config }: IndexState, option: string): void {
  if (!config.shape.isRound) refuseType('the shape', config.shape.name, `'point' or 'sphere' for ${option}`);
}

function readBlockers(state: IndexState, call: Call, blockedBy: unknown): void {
  checkShape(state, 'blockedBy');
  const blockers = checkOtherIndex(state, 'blockedBy', blockedBy, 'each item would hide its own centre');
  const { shape } = blockers.config;
  if (isPoint(shape)) refuseType('the shape of blockedBy', shape.name, 'one that has a size');
  call.blockers = blockers;
  call.set(Arg.HasBlockers, 1);
}

/** `hasAngle` says whether there is a `halfAngle`. */
function beginCone(state: IndexState, call: Call, facing: unknown, hasAngle: boolean): void {
  checkShape(state, 'facing and halfAngle');
  if (facing === undefined) refuseType('facing', facing, 'given with halfAngle');
  if (!hasAngle) refuseType('halfAngle', undefined, 'given with facing');
  call.set(Arg.HasCone, 1);
}

/** Call only if `'halfAngle' in options`. It says whether there is one. */
function readHalfAngle(call: Call, options: Sight): boolean {
  const { halfAngle } = options;
  if (typeof halfAngle === 'number' && halfAngle >= 0 && Math.fround(halfAngle) <= HALF_TURN)
    call.halfAngle = halfAngle;
  else if (halfAngle !== undefined) refuse('halfAngle', halfAngle, ANGLE);
  return halfAngle !== undefined;
}

/** Call only if it has one of the three keys. */
export function readSight(state: IndexState, call: Call, options: Sight): void {
  const { facing, blockedBy } = options;
  if (blockedBy !== undefined) readBlockers(state, call, blockedBy);
  const hasAngle = 'halfAngle' in options && readHalfAngle(call, options);
  if (facing === undefined && !hasAngle) return;
  beginCone(state, call, facing, hasAngle);
  const { vector } = call;
  readPoint('facing', facing!, state.config.axes, vector);
  if (!(Math.fround(vector[0]) || Math.fround(vector[1]) || Math.fround(vector[2])))
    refuseRange('facing', facing, 'non-zero on the indexed axes');
}

/** The same for a batch, once its points have been read. */
export function readSightEach(state: IndexState, call: Call, options: SightEach): void {
  const { facing, blockedBy } = options;
  const questions = call.questions!;
  if (blockedBy !== undefined) readBlockers(state, call, blockedBy);
  const hasAngle = 'halfAngle' in options && questions.readHalfAngle(options);
  if (facing === undefined && !hasAngle) return;
  beginCone(state, call, facing, hasAngle);
  questions.readDirections('facing', facing!, Arg.Facing);
}
