/**
 * Runs trials. Each contender has a fresh worker to itself, so none shares call sites, compiled code or a garbage
 * collector with another. Only one contender runs at a time, unless nothing is timed.
 */
import { makeScene, type Scene } from '../scenes/scene.js';
import { crossCheck, type Answers } from './judge.js';
import type { Method, Reply, Request, Round, Runner } from './runner.js';
import {
  findsPairs,
  isOther,
  moves,
  nameOf,
  roleOf,
  type Contender,
  type Outcome,
  type Pace,
  type Task,
  type Timing,
  type Trial,
} from './task.js';
import { summarize } from './tinybench.js';

export interface Channel {
  ask(request: Request): Promise<Reply>;
  close(): unknown;
}

/** A call this slow (a scan for all pairs, say) is timed once, while its answer is taken. */
const TOO_SLOW_TO_REPEAT_MS = 1500;

function callsToCheck(task: Task): number {
  if (['crowd', 'build', 'restore'].includes(task.work) || findsPairs(task)) return 1;
  // A cliff's first call may build, and so must not be the one that sizes the rounds.
  return moves(task) || task.work === 'cliff' ? 3 : task.places;
}

/** One contender's progress through a trial. */
class Entrant {
  readonly rounds: Round[] = [];
  readonly answers: Answers[] = [];
  passMs = 0;

  constructor(
    readonly contender: Contender,
    readonly channel: Channel,
  ) {}

  async call<M extends Method>(
    method: M,
    ...args: Parameters<Runner[M]>
  ): Promise<Awaited<ReturnType<Runner[M]>>> {
    const reply = await this.channel.ask({ method, args });
    if ('error' in reply) throw new Error(`${nameOf(this.contender)} failed: ${reply.error}`);
    return reply.value as Awaited<ReturnType<Runner[M]>>;
  }

  async enter({ task, cpuTime }: Trial, scene: Scene): Promise<void> {
    await this.call('prepare', task, scene, this.contender, cpuTime);
    this.passMs = await this.answer(task);
  }

  /** By now an index may have changed its structure, or worn it down. */
  async answerAgain(task: Task): Promise<void> {
    if (this.contender.library === 'nearfield') await this.answer(task);
  }

  /** Keeps the answers to the scene's first calls, and returns the time of the quickest. */
  private async answer(task: Task): Promise<number> {
    const { answers, quickest } = await this.call('answer', callsToCheck(task));
    if (roleOf(this.contender) !== 'control') this.answers.push({ contender: this.contender, answers });
    return quickest;
  }

  timing(): Timing {
    const { contender, passMs } = this;
    const rounds = this.rounds.length > 0 ? this.rounds : [{ mean: passMs, samples: [passMs] }];
    const means = rounds.map(({ mean }) => mean);
    const { p50, mad } = summarize(means);
    const passes = summarize(rounds.flatMap(({ samples }) => samples));
    return { contender, median: p50, spread: mad / p50, rounds: means, tail: passes.p99 / passes.p50 };
  }
}

/** Each contender alone, except that another checkout's build goes with the one that it is compared with. */
function groupsOf(entrants: Entrant[]): Entrant[][] {
  const groups: Entrant[][] = [];
  for (const entrant of entrants) {
    if (isOther(entrant.contender)) groups.at(-1)!.push(entrant);
    else groups.push([entrant]);
  }
  return groups;
}

async function warmUp(entrants: Entrant[], { warmUpMs }: Pace): Promise<void> {
  // Two turns, so that what the first sent to the optimising compiler is in place for the second. A long call
  // is its own warm-up.
  for (const longest of [4 * warmUpMs, warmUpMs]) {
    for (const entrant of entrants) {
      if (entrant.passMs <= longest) entrant.passMs = await entrant.call('warmUp', warmUpMs / 2);
    }
  }
}

/** The members of a group run the same passes in the same rounds, and take turns to go first. */
async function takeRounds(groups: Entrant[][], pace: Pace): Promise<void> {
  for (let round = 1; round <= pace.rounds; round++) {
    for (const group of groups) {
      const passes = pace.roundMs / summarize(group.map(({ passMs }) => passMs)).mean;
      const share = Math.min(1, Math.max(passes, pace.leastRounds / pace.rounds));
      const taken = group[0].rounds.length;
      if (taken >= round * share) continue;
      for (const entrant of taken % 2 === 0 ? group : group.toReversed()) {
        entrant.rounds.push(await entrant.call('round', Math.ceil(passes)));
      }
    }
  }
}

async function timeInTurn(entrants: Entrant[], trial: Trial, scene: Scene, pace: Pace): Promise<void> {
  for (const entrant of entrants) await entrant.enter(trial, scene);
  const groups = groupsOf(entrants.filter((it) => roleOf(it.contender) !== 'check')).filter((group) =>
    group.some((it) => it.passMs < TOO_SLOW_TO_REPEAT_MS),
  );
  await warmUp(groups.flat(), pace);
  await takeRounds(groups, pace);
  for (const entrant of groups.flat()) await entrant.answerAgain(trial.task);
}

async function answerAtOnce(entrants: Entrant[], trial: Trial, scene: Scene): Promise<void> {
  await Promise.all(entrants.map((entrant) => entrant.enter(trial, scene)));
  await Promise.all(entrants.map((entrant) => entrant.answerAgain(trial.task)));
}

/** Two workers that are asked everything at once. The first one's replies count. */
function twinned(first: Channel, second: Channel): Channel {
  return {
    ask: async (request) => (await Promise.all([first.ask(request), second.ask(request)]))[0],
    close: () => Promise.all([first.close(), second.close()]),
  };
}

/** `open` gives a worker, on the other checkout's build if `other`. */
export async function runTrial(trial: Trial, open: (other: boolean) => Promise<Channel>): Promise<Outcome> {
  const { task, contenders, pace } = trial;
  const scene = await makeScene(task);
  const openFor = async (it: Contender): Promise<Channel> =>
    'hasTwin' in it ? twinned(await open(false), await open(false)) : open(isOther(it));
  const entrants = await Promise.all(contenders.map(async (it) => new Entrant(it, await openFor(it))));
  try {
    await (pace ? timeInTurn(entrants, trial, scene, pace) : answerAtOnce(entrants, trial, scene));
  } finally {
    await Promise.all(entrants.map(({ channel }) => channel.close()));
  }
  const answers = entrants.flatMap((entrant) => entrant.answers);
  return { task, timings: entrants.map((it) => it.timing()), mismatches: crossCheck(task, scene, answers) };
}
