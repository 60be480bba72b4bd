/** Runs one contender, inside a worker of its own. */
import { Bench } from 'tinybench';
import { enter } from '../contenders/index.js';
import type { Player } from '../contenders/player.js';
import type { Scene } from '../scenes/scene.js';
import { moves, type Contender, type Task } from './task.js';
import { World } from './world.js';

export class Runner {
  private world!: World;
  private player!: Player;
  /** Calls under one reading of the clock: a query at every place, or a single frame or build. */
  private batch = 1;
  private calls = 0;

  /** Returns the time it took to load the library and build the index. */
  async prepare(task: Task, scene: Scene, contender: Contender): Promise<number> {
    this.world = new World(task, scene);
    this.batch = moves(task) || task.work === 'build' ? 1 : task.places;
    const start = performance.now();
    this.player = await enter(this.world, contender);
    return performance.now() - start;
  }

  /** Replays the first `count` calls of the scene, returning their answers and times. */
  answer(count: number): { answers: Uint32Array[]; times: number[] } {
    const { player } = this;
    if (this.world.rewind()) player.run(0);
    const answers: Uint32Array[] = [];
    const times: number[] = [];
    for (let call = 0; call < count; call++) {
      this.move();
      const start = performance.now();
      player.run(call);
      times.push(performance.now() - start);
      if (player.answer) answers.push(new Uint32Array(player.answer()));
    }
    return { answers, times };
  }

  /** Runs for about `duration`, and returns the wall time of a pass, moving included. */
  warmUp(duration: number): number {
    const start = performance.now();
    for (let passes = 1; ; passes++) {
      this.move();
      this.pass();
      const elapsed = performance.now() - start;
      if (elapsed >= duration) return elapsed / passes;
    }
  }

  /** Times `passes` passes, and returns the time a call in each. */
  round(passes: number): number[] {
    // The other contenders have had the caches since the last round.
    const bench = new Bench({
      time: 0,
      iterations: passes,
      warmup: passes >= 4,
      warmupTime: 0,
      warmupIterations: 1,
      retainSamples: true,
      throws: true,
    });
    const [{ result }] = bench.add('pass', this.pass, { async: false, beforeEach: this.move }).runSync();
    if (result.state !== 'completed') throw new Error(`A round ended as ${result.state}`);
    return result.latency.samples!.map((time) => time / this.batch);
  }

  readonly move = (): void => {
    this.world.advance();
    this.player.afterMove?.();
  };

  readonly pass = (): void => {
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
