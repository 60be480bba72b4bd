// The real bindings with helpers that run on this thread, a step at a time, so that a test decides who does what and when.
import { Area, QueryKind } from '../../assembly/protocol.js';
import { Arenas } from '../../bindings/runtime/arena.js';
import { Config } from '../../bindings/check/config.js';
import * as results from '../../bindings/results/results.js';
import { restore } from '../../bindings/saving/saving.js';
import { Index } from '../../bindings/api/spatial-index.js';
import { Control } from '../../bindings/threads/board.js';
import { Helper } from '../../bindings/threads/helper.js';
import { Team } from '../../bindings/threads/team.js';
import { instancesOf } from './kernels.js';
import { Random, times } from './random.js';

/** A snapshot has whole chunks, which would hide a region that the kernel forgot to list. */
function spoilUnlisted(mirror, start: number, end: number, kind: QueryKind, isSearched: boolean) {
  mirror.exports.listRegions(start, kind, +isSearched);
  const regions = [...mirror.spillPage.subarray(1, mirror.spillPage[0]), end, end];
  const bytes = new Uint8Array(mirror.buffer);
  for (let i = 0, at = mirror.exports.address(0, Area.Heap); i < regions.length; i += 2) {
    bytes.fill(0x5a, Math.max(at, start), regions[i]);
    at = Math.max(at, regions[i + 1]);
  }
}

function createHelper(build: string) {
  const spoilFirst = (exports) => ({
    ...exports,
    beginHelping(kind) {
      const { control, mirror, probes } = helper;
      spoilUnlisted(mirror, control[Control.Start], control[Control.End], kind, true);
      if (kind === QueryKind.Against)
        spoilUnlisted(probes, control[Control.ProbesStart], control[Control.ProbesEnd], kind, false);
      exports.beginHelping(kind);
    },
  });
  const helper = new Helper(instancesOf(build, spoilFirst));
  return helper;
}

/** A helper's life, with a pause wherever a real one could be held up. It yields what it has just done. */
function* stepsOf(helper) {
  for (let last = 0; ; yield 'idle') {
    const job = helper.board?.control[Control.Job] ?? 0;
    if (job <= 0 || job === last) continue;
    yield 'woke';
    if (!helper.join((last = job))) continue;
    yield 'joined';
    while (helper.claim()) {
      yield 'claimed';
      if (!helper.run()) break;
      yield 'ran';
    }
    helper.finish();
  }
}

/** Every batch of several parts is shared. `play` is called before each part that the caller runs, with the helpers' steps. */
export function withHelpers(build: string, count: number, play: (helpers: Generator<string>[]) => void) {
  const boards = [];
  const helpers = times(count, () => createHelper(build));
  // A real helper reads its messages only when it is between jobs.
  const steps = helpers.map(function* (helper, i) {
    for (const step of stepsOf(helper)) {
      if (step === 'idle' && boards[i]) helper.assign(boards[i]);
      yield step;
    }
  });
  let restarts = 0;
  const watch = (exports) => ({
    ...exports,
    run: (...args) => (play(steps), exports.run(...args)),
    commit: (...args) => exports.commit(...args) || (restarts++, 0),
  });
  const arenas = new Arenas(instancesOf(build, watch));
  const team = (arenas.team = new Team(helpers.map((_, i) => ({ postMessage: (it) => (boards[i] = it) }))));
  team.openIfWorthwhile = (block, request, kind, part) =>
    team.publisher.plan(block, request, kind) && team.publisher.open(block, request, kind, part, team.parts);

  // No helper can move while this thread waits.
  Object.defineProperty(team, 'spinsLeft', { get: () => 0, set() {} });

  const taken = [];
  const { take } = team;
  team.take = (...args) => {
    taken.push({ kind: args[1], isTaken: take.apply(team, args) });
    return taken.at(-1).isTaken;
  };
  const create = (config) => new Index(arenas, config);
  return {
    results,
    publisher: team.publisher,
    restarts: () => restarts,
    /** Each part that a helper claimed, and whether its result was used. */
    taken,
    createIndex: (options) => create(new Config(options)),
    restore: (bytes) => restore(bytes, create),
  };
}

/** Helpers that are quick, slow and stalled by turns. */
export function withFitfulHelpers(build: string, count: number, seed = 1) {
  const random = new Random(seed);
  return withHelpers(build, count, (helpers) => {
    for (const steps of helpers) times(random.pick([0, 1, 2, 5, 9, 9, 200]), () => steps.next());
  });
}
