// Lending memories to the workers. A worker keeps alive each that it has, and a page may have only so many. So one is lent only
// when a job needs it, and is taken back once it has been dropped here, or has made way for others.

import type { Kernel } from '../abi/kernel.js';
import { Control, type Loan } from './board.js';
import type { Thread } from './hosts.js';

/** To each worker: memories at a time, and messages that it has yet to read. */
const MOST_LENT = 16;
const MOST_UNREAD = 8;

export class Lender {
  private readonly workers: (Thread | undefined)[];
  private readonly control: Int32Array;
  private readonly ids = new WeakMap<Kernel, number>();
  private lastId = 0;
  /** By thread, the ids of its memories, oldest first. */
  private readonly lent: number[][];
  private readonly dropped =
    typeof FinalizationRegistry === 'undefined'
      ? undefined
      : new FinalizationRegistry<number>((id) => this.takeBack(id));

  /** `workers` is by thread. */
  constructor(workers: (Thread | undefined)[], control: Int32Array) {
    this.workers = workers;
    this.control = control;
    this.lent = Array.from(workers, () => []);
  }

  /** Lends a kernel's memory to the workers that lack it and are reading their messages. Returns its id. */
  lend(kernel: Kernel): number {
    const { control, workers } = this;
    let id = this.ids.get(kernel);
    if (id === undefined) {
      this.ids.set(kernel, (id = ++this.lastId));
      this.dropped?.register(kernel, id);
    }
    for (let thread = 1; thread < workers.length; thread++) {
      const lent = this.lent[thread];
      if (!workers[thread] || lent.includes(id)) continue;
      if (control[Control.Sent + thread] - Atomics.load(control, Control.Read + thread) >= MOST_UNREAD)
        continue;
      if (lent.push(id) > MOST_LENT) this.send(thread, { id: lent.shift()! });
      this.send(thread, { id, memory: kernel.memory as WebAssembly.Memory });
    }
    return id;
  }

  private takeBack(id: number): void {
    this.lent.forEach((lent, thread) => {
      if (lent.includes(id)) this.send(thread, { id: lent.splice(lent.indexOf(id), 1)[0] });
    });
    // A job that opens and closes at once, to wake them.
    Atomics.add(this.control, Control.Job, 2);
    Atomics.notify(this.control, Control.Job);
  }

  private send(thread: number, loan: Loan): void {
    // Counted first: a worker that had read more than was sent would wait for another message.
    Atomics.add(this.control, Control.Sent + thread, 1);
    this.workers[thread]?.postMessage(loan);
  }
}
