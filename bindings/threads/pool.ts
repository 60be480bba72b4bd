// The workers of one `load`, from their start to their end. This folder is fetched only when threads are asked for.

import type { Instantiate } from '../abi/kernel.js';
import { instantiating } from '../abi/webassembly.js';
import { type Greeting, createBoard } from './board.js';
import { Caller } from './caller.js';
import { type Host, type Thread, findHost } from './hosts.js';
import { withSharedMemory } from './shared-module.js';

const MOST_AUTO_THREADS = 8;

/** In milliseconds. */
const LONGEST_START = 10_000;

/** Ends the workers of a `load` that has been dropped with all its indexes. */
let dropped: FinalizationRegistry<Workers> | undefined;

function sharedMemory(pages: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

class Workers {
  fallbackReason: string | undefined = undefined;
  /** By thread, so the first is a gap. One that ends leaves another. */
  readonly all: (Thread | undefined)[] = [undefined];

  /** Settles when the worker can help, or has failed. */
  add(host: Host, greeting: Greeting): Promise<void> {
    const { thread } = greeting;
    this.all[thread] = undefined;
    return new Promise((resolve) => {
      const onReady = (): void => {
        clearTimeout(timer);
        resolve();
      };
      const onEnd = (cause: string): void => {
        this.end(thread, `a worker failed: ${cause}`);
        onReady();
      };
      const timer = setTimeout(onEnd, LONGEST_START, 'it did not start in time');
      try {
        (this.all[thread] = host.start(onReady, onEnd)).postMessage(greeting);
      } catch (error) {
        this.fallbackReason ??= `a worker could not be started: ${(error as Error).message}`;
        onEnd(String(error));
      }
    });
  }

  endAll(reason: string): void {
    this.all.forEach((_, thread) => this.end(thread, reason));
  }

  private end(thread: number, reason: string): void {
    const worker = this.all[thread];
    if (!worker) return;
    this.all[thread] = undefined;
    this.fallbackReason ??= reason;
    worker.terminate();
  }
}

export class Pool {
  /** Makes shared memories whose jobs the workers help with. There is none if no worker has started. */
  instantiate: Instantiate | undefined = undefined;
  private readonly workers = new Workers();

  get threads(): number {
    return 1 + this.workers.all.filter(Boolean).length;
  }

  get fallbackReason(): string | undefined {
    return this.workers.fallbackReason;
  }

  dispose(): void {
    this.workers.endAll('dispose() has been called');
  }

  /** Never rejects: with fewer workers, or none, the answers are the same. */
  async start(backend: Instantiate, asked: number | 'auto', needsModulePerMemory: boolean): Promise<this> {
    const { readBytes, whyNoThreads = 'the js backend runs on one thread' } = backend;
    const host = readBytes ? await findHost().catch(String) : whyNoThreads;
    if (typeof host === 'string') this.workers.fallbackReason = host;
    else {
      const threads = asked === 'auto' ? Math.min(host.cores, MOST_AUTO_THREADS) : asked;
      try {
        if (threads > 1) await this.startWorkers(host, threads, await readBytes!(), needsModulePerMemory);
      } catch (error) {
        this.workers.fallbackReason = `the kernel could not be made for shared memory (${error})`;
      }
    }
    return this;
  }

  private async startWorkers(
    host: Host,
    threads: number,
    plain: BufferSource,
    needsBytes: boolean,
  ): Promise<void> {
    const { workers } = this;
    const shared = withSharedMemory(plain);
    const module = await WebAssembly.compile(shared);
    const bytes = needsBytes ? shared : undefined;
    const board = createBoard(threads);
    await Promise.all(
      Array.from({ length: threads - 1 }, (_, i) =>
        workers.add(host, { module, bytes, board, thread: i + 1 }),
      ),
    );
    if (this.threads === 1) return;

    const team = new Caller(workers.all, board, (cause) => workers.endAll(`a worker failed: ${cause}`));
    this.instantiate = Object.assign(instantiating(module, bytes, sharedMemory), { team });
    if (typeof FinalizationRegistry === 'function')
      (dropped ??= new FinalizationRegistry((it) => it.endAll('the load has been dropped'))).register(
        this.instantiate,
        workers,
      );
  }
}
