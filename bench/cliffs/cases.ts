/**
 * The cases of the `hard` suite. Each is an input that could cost far more than a control with a like amount of
 * necessary work. Unless it says otherwise, there are 100,000 spheres of radius 0.5 in a square of 1,000.
 */
import type { Structure } from 'nearfield';
import type { Player } from '../contenders/player.js';
import { BATCH_CLIFFS } from './batch-cases.js';
import type { SetUp } from './set-up.js';
import { SINGLE_CLIFFS } from './single-cases.js';

export interface Cliff {
  name: string;
  about: string;
  control: string;
  /** The most that its time over the control's should be. */
  allowed: number;
  /** For a case that is about one structure: that, and the control's if it differs. */
  structures?: [hard: Structure, control?: Structure];
  play(setUp: SetUp, hard: boolean): Player;
}

/** Sweeps along lines through the world, from `start` to `end` as measured from a place in it. */
function sweeps(setUp: SetUp, start: number, end: number, given: SweepOptions): Player {
  const index = built(setUp.spheres(50_000));
  const options = { ...given, out: new Hits() };
  const paths = setUp.places(500).map(([x, y]) => {
    const angle = setUp.random.between(0, 2 * Math.PI);
    return [start, end].map((distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)]);
  });
  return each(paths, (path) => index.sweep(path[0], path[1], options));
}

export const CLIFFS: Cliff[] = [...BATCH_CLIFFS, ...SINGLE_CLIFFS];
