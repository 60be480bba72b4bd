/** Workers that serve one contender after another, for trials that are not timed and so need no isolation. */
import type { Channel } from '../harness/stage.js';

export class WorkerPool {
  private readonly all: Channel[] = [];
  private readonly idle = new Set<Channel>();

  constructor(private readonly start: () => Promise<Channel>) {}

  /** Lends the oldest idle worker, which is the likeliest to have compiled the code. Closing it gives it back. */
  async open(): Promise<Channel> {
    let worker = this.all.find((it) => this.idle.delete(it));
    if (!worker) this.all.push((worker = await this.start()));
    return { ask: worker.ask, close: () => this.idle.add(worker) };
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((worker) => worker.close()));
  }
}
