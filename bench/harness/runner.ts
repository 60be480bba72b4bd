/** Runs one contender, inside a worker of its own. */
import { enter } from '../contenders/index.js';
import type { Player } from '../contenders/player.js';
import type { Scene } from '../scenes/scene.js';
import type { Answer } from './judge.js';
import { isGame, moves, type Contender, type Task } from './task.js';
import { World } from './world.js';

function wallTime(): number {
  return performance.now();
}

/** The whole process's, which is this thread's while it is the only one at work. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export class Runner {
  private clock = wallTime;
  private world!: World;
  private player!: Player;
  /** Calls under one reading of the clock: a query at every place, or a single frame or build. */
  private batch = 1;
  private calls = 0;

  async prepare(task: Task, scene: Scene, contender: Contender, byCpuTime = false): Promise<void> {
    if (byCpuTime) this.clock = cpuTime;
    this.world = new World(task, scene);
    this.batch = moves(task) || task.work === 'build' || task.work === 'restore' ? 1 : task.places;
    this.player = await enter(this.world, contender);
  }

  /** Replays the first `count` calls of the scene, returning their answers and times. */
  answer(count: number): { answers: Answer[]; times: number[] } {
    const { player } = this;
    // A game's answer is a change since the frame before, so that frame has to be the same for everyone.
    if (this.world.rewind() || isGame(this.world.task)) player.run(0);
    this.calls = count;
    const answers: Answer[] = [];
    const times: number[] = [];
    for (let call = 0; call < count; call++) {
      this.world.advance();
      player.move?.(call);
      const start = performance.now();
      player.run(call);
      times.push(performance.now() - start);
      const answer = player.answer();
      answers.push(answer instanceof Float64Array ? answer.slice() : new Uint32Array(answer));
    }
    return { answers, times };
  }

  /** Runs for about `duration`, and returns the wall time of a pass, moving included. */
  warmUp(duration: number): number {
    const start = performance.now();
    for (let passes = 1; ; passes++) {
      this.pass();
      const elapsed = performance.now() - start;
      if (elapsed >= duration) return elapsed / passes;
    }
  }

  /** Times `passes` passes, and returns the time a call in each. */
  round(passes: number): number[] {
    // The other contenders have had the caches since the last round.
    if (passes >= 4) this.pass();
    return Array.from({ length: passes }, () => this.pass());
  }

  /** Moves the items, untimed, and returns the time a call. */
  private pass(): number {
    const { player, batch } = this;
    this.world.advance();
    player.move?.(this.calls);
    const start = this.clock();
    if (batch === 1) player.run(this.calls++);
    else for (let call = 0; call < batch; call++) player.run(call);
    return (this.clock() - start) / batch;
  }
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
