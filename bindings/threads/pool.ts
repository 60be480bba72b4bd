// The workers of one `load`, from their start to their end. This folder is fetched only when threads are asked for.

import type { Arenas } from '../runtime/arena.js';
import type { Program } from '../abi/kernel.js';
import { type Host, type Thread, findHost } from './hosts.js';
import { Team } from './team.js';

const MOST_AUTO_THREADS = 8;

/** In milliseconds. */
const LONGEST_START = 10_000;

/** Ends the workers of a `load` that has been dropped with all its indexes. */
let dropped: FinalizationRegistry<Pool> | undefined;

export class Pool {
  fallbackReason: string | undefined = undefined;
  private readonly workers: (Thread | undefined)[] = [];
  readonly team = new Team(this.workers);

  get threads(): number {
    return 1 + this.workers.filter(Boolean).length;
  }

  dispose(): void {
    this.team.publisher.retire();
    this.workers.forEach((_, place) => this.end(place, 'dispose() has been called'));
  }

  /** Settles when the worker can help, or has failed. */
  add(host: Host, program: Program): Promise<void> {
    const place = this.workers.length;
    return new Promise((resolve) => {
      const onReady = (): void => {
        clearTimeout(timer);
        resolve();
      };
      const onEnd = (cause: string): void => {
        this.end(place, `a worker failed: ${cause}`);
        onReady();
      };
      const timer = setTimeout(onEnd, LONGEST_START, 'it did not start in time');
      try {
        (this.workers[place] = host.start(onReady, onEnd)).postMessage(program);
      } catch (error) {
        this.fallbackReason ??= `a worker could not be started: ${(error as Error).message}`;
        onEnd(String(error));
      }
    });
  }

  private end(place: number, reason: string): void {
    const worker = this.workers[place];
    if (!worker) return;
    this.workers[place] = undefined;
    this.fallbackReason ??= reason;
    worker.terminate();
  }
}

/** Never rejects: with fewer workers, or none, the answers are the same. */
export async function startPool(arenas: Arenas, asked: number | 'auto'): Promise<Pool> {
  const pool = new Pool();
  const { program, whyNoThreads = 'the js backend runs on one thread' } = arenas.instantiate;
  const host = program ? await findHost().catch(String) : whyNoThreads;
  if (typeof host === 'string') {
    pool.fallbackReason = host;
    return pool;
  }
  const threads = asked === 'auto' ? Math.min(host.cores, MOST_AUTO_THREADS) : asked;
  await Promise.all(Array.from({ length: threads - 1 }, () => pool.add(host, program!)));
  if (pool.threads > 1) arenas.team = pool.team;
  if (typeof FinalizationRegistry === 'function')
    (dropped ??= new FinalizationRegistry((it) => it.dispose())).register(arenas, pool);
  return pool;
}
