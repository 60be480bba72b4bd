/**
 * The cases of the `hard` suite. Each is an input that could cost far more than a control with a like amount of
 * necessary work. Unless it says otherwise, there are 100,000 spheres of radius 0.5 in a square of 1,000.
 */
import type { Structure } from 'nearfield';
import type { Player } from '../contenders/player.js';
import { BATCH_CLIFFS } from './batch-cases.js';
import { LEVEL_CLIFFS } from './level-cases.js';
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

export const CLIFFS: Cliff[] = [...BATCH_CLIFFS, ...SINGLE_CLIFFS, ...LEVEL_CLIFFS];
