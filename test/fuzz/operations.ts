// All that a history can do to an index, and how often.
import { CALLS, callsFor, SINGLE_CALLS } from '../support/answers.js';
import * as changes from './changes.js';
import * as checks from './checks.js';
import { rareFilter } from './rare-filter.js';
import { restoreDamaged, saveAndRestore } from './saving.js';
import * as scribbles from './scribbles.js';
import type { Session } from './session.js';
import { walk } from './walk.js';

/** The oracle takes n² steps for a whole-world query, so large worlds get them less often. */
const WHOLE_WORLD_ITEMS = 400;

const askOnce = (call: string) => (session: Session) => {
  const isLucky = session.random.chance(WHOLE_WORLD_ITEMS / session.model.items.size);
  if ((isLucky || SINGLE_CALLS.includes(call)) && callsFor(session.options.shape).includes(call))
    session.check(session.questioner().draw(call));
};

export const OPERATIONS: Record<string, (session: Session) => void> = {
  ...changes,
  ...Object.fromEntries(CALLS.map((call) => [call, askOnce(call)])),
  ...checks,
  ...scribbles,
  rareFilter,
  saveAndRestore,
  restoreDamaged,
  walk,
};

/** The rest weigh 1, so that those that wipe the history stay rare. */
export const WEIGHTS = {
  insert: 4,
  remove: 3,
  updateEach: 4,
  updateAll: 5,
  reserve: 2,
  scribble: 3,
  writeToReplaced: 2,
  nearest: 4,
  pairs: 4,
  neighbors: 2,
  neighborSums: 3,
  walk: 2,
  restoreDamaged: 2,
};
