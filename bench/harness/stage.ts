/**
 * Runs trials. Each contender has a fresh worker to itself, so none shares call sites, compiled code or a garbage
 * collector with another. Only one worker runs at a time.
 */
import { COLLAPSE } from '../scenes/motion.js';
import { makeScene, type Scene } from '../scenes/scene.js';
import { crossCheck, type Testimony } from './judge.js';
import type { Method, Reply, Request, Runner } from './runner.js';
import { mean, median, quantile, spread } from './statistics.js';
import {
  moves,
  nameOf,
  type Contender,
  type Outcome,
  type Pace,
  type Task,
  type Timing,
  type Trial,
} from './task.js';

export interface Channel {
  ask(request: Request): Promise<Reply>;
  close(): unknown;
}

/** A call this slow (a scan for all pairs, say) is timed once, while its answer is taken. */
const TOO_SLOW_TO_REPEAT_MS = 1500;

function callsToCheck(task: Task): number {
  if (task.work === 'crowd' || task.work === 'pairs' || task.work === 'build') return 1;
  return moves(task) ? 3 : task.places;
}

/** One contender's progress through a trial. */
class Lane {
  readonly rounds: number[][] = [];
  readonly testimonies: Testimony[] = [];
  setup = 0;
  first = 0;
  passMs = 0;

  constructor(
    readonly contender: Contender,
    private readonly channel: Channel,
  ) {}

  async call<M extends Method>(
    method: M,
    ...args: Parameters<Runner[M]>
  ): Promise<Awaited<ReturnType<Runner[M]>>> {
    const reply = await this.channel.ask({ method, args });
    if ('error' in reply) throw new Error(`${nameOf(this.contender)} failed: ${reply.error}`);
    return reply.value as Awaited<ReturnType<Runner[M]>>;
  }

  async testify(task: Task): Promise<number[]> {
    const { answers, times } = await this.call('answer', callsToCheck(task));
    if (answers.length > 0) this.testimonies.push({ contender: this.contender, answers });
    return times;
  }

  timing(): Timing {
    const { contender, setup, first } = this;
    const means = this.rounds.map(mean);
    const passes = this.rounds.flat();
    const tail = { p99: quantile(passes, 0.99), slowest: quantile(passes, 1) };
    return {
      contender,
      median: median(means),
      spread: spread(means),
      rounds: means.length,
      setup,
      first,
      ...tail,
    };
  }
}

export class Stage {
  private readonly channels: Channel[] = [];

  constructor(private readonly open: () => Promise<Channel>) {}

  async run(trial: Trial): Promise<Outcome> {
    const { task, contenders } = trial;
    await this.clear();
    const [scene, ...lanes] = await Promise.all([makeScene(task), ...contenders.map((it) => this.lane(it))]);
    const repeatable = await this.start(lanes, task, scene);
    await this.measure(repeatable, trial.pace, scene.motion?.kind === 'collapse' ? COLLAPSE.length : 1);
    // By now an index may have changed its structure, or worn it down.
    for (const lane of repeatable) if (lane.contender.library === 'nearfield') await lane.testify(task);
    const testimonies = lanes.flatMap((lane) => lane.testimonies);
    return {
      task,
      timings: lanes.map((lane) => lane.timing()),
      mismatches: crossCheck(task, scene, testimonies),
    };
  }

  async clear(): Promise<void> {
    await Promise.all(this.channels.splice(0).map((channel) => channel.close()));
  }

  private async lane(contender: Contender): Promise<Lane> {
    const channel = await this.open();
    this.channels.push(channel);
    return new Lane(contender, channel);
  }

  /** Builds each index and takes its first answers. Returns the lanes that are quick enough for rounds. */
  private async start(lanes: Lane[], task: Task, scene: Scene): Promise<Lane[]> {
    for (const lane of lanes) {
      lane.setup = await lane.call('prepare', task, scene, lane.contender);
      const times = await lane.testify(task);
      lane.first = times[0];
      if (Math.min(...times) > TOO_SLOW_TO_REPEAT_MS) lane.rounds.push(times);
    }
    return lanes.filter((lane) => lane.rounds.length === 0);
  }

  /** A round covers whole `period`s of frames, for scenes whose frames differ in cost. */
  private async measure(lanes: Lane[], pace: Pace, period: number): Promise<void> {
    // Two turns, so that what the first sent to the optimising compiler is in place for the second.
    for (let turn = 0; turn < 2; turn++) {
      for (const lane of lanes) {
        if (lane.passMs > pace.warmUpMs) continue;
        lane.passMs = await lane.call('warmUp', pace.warmUpMs / 2);
      }
    }
    for (let round = 1; round <= pace.rounds; round++) {
      for (const lane of lanes) {
        const periods = pace.roundMs / (lane.passMs * period);
        const share = Math.min(1, Math.max(periods, pace.leastRounds / pace.rounds));
        if (lane.rounds.length >= round * share) continue;
        lane.rounds.push(await lane.call('round', Math.ceil(periods) * period));
      }
    }
  }
}
