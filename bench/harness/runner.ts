/** Runs one contender, inside a worker of its own. */
import { enter } from '../contenders/index.js';
import type { Player } from '../contenders/player.js';
import type { Scene } from '../scenes/scene.js';
import type { Answer } from './judge.js';
import { isGame, moves, type Contender, type Task } from './task.js';
import { time } from './tinybench.js';
import { World } from './world.js';

/** The whole process's, which is this thread's while it is the only one at work. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The time a call in a round: the mean, and that of each pass. */
export interface Round {
  mean: number;
  samples: number[];
}

export class Runner {
  /** In place of tinybench's own clock. */
  private now?: () => number;
  private world!: World;
  private player!: Player;
  /** Calls under one reading of the clock: a query at every place, or a single frame or build. */
  private batch = 1;
  private calls = 0;

  async prepare(task: Task, scene: Scene, contender: Contender, byCpuTime = false): Promise<void> {
    this.world = new World(task, scene);
    this.batch = moves(task) || task.work === 'build' || task.work === 'restore' ? 1 : task.places;
    this.player = await enter(this.world, contender);
    this.now = this.player.now ?? (byCpuTime ? cpuTime : undefined);
  }

  /** Replays the first `count` calls of the scene, returning their answers and the time of the quickest. */
  answer(count: number): { answers: Answer[]; quickest: number } {
    const { player } = this;
    // A game's answer is a change since the frame before, so that frame has to be the same for everyone.
    if (this.world.rewind() || isGame(this.world.task)) player.run(0);
    this.calls = 0;
    const answers: Answer[] = [];
    const keep = (): void => {
      const answer = player.answer();
      answers.push(answer instanceof Float64Array ? answer.slice() : new Uint32Array(answer));
    };
    const hooks = { beforeEach: this.move, afterEach: keep };
    const { min } = time(() => player.run(this.calls++), { iterations: count }, hooks);
    return { answers, quickest: min };
  }

  /** Runs for about `duration`, and returns the wall time of a pass. That includes moving, as it sizes the rounds. */
  warmUp(duration: number): number {
    const moveAndPass = (): void => {
      this.move();
      this.pass();
    };
    return time(moveAndPass, { time: duration }).mean;
  }

  round(passes: number): Round {
    // The other contenders have had the caches since the last round.
    const rewarm = { warmup: passes >= 4, warmupIterations: 1, warmupTime: 0 };
    const options = { ...rewarm, iterations: passes, now: this.now, retainSamples: true };
    const { mean, samples } = time(this.pass, options, { beforeEach: this.move });
    return { mean: mean / this.batch, samples: samples!.map((it) => it / this.batch) };
  }

  private readonly move = (): void => {
    this.world.advance();
    this.player.move?.(this.calls);
  };

  private readonly pass = (): void => {
    const { player, batch } = this;
    if (batch === 1) player.run(this.calls++);
    else for (let call = 0; call < batch; call++) player.run(call);
  };
}

export type Method = 'prepare' | 'answer' | 'warmUp' | 'round';
export type Request = { method: Method; args: unknown[] };
export type Reply = { value: unknown } | { error: string };

const runner = new Runner();

export async function serve({ method, args }: Request): Promise<Reply> {
  try {
    return { value: await Reflect.apply(runner[method], runner, args) };
  } catch (error) {
    return { error: error instanceof Error ? `${error.message}\n${error.stack}` : String(error) };
  }
}
