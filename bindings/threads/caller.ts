// The caller's side of a job. It claims and runs parts as the helpers do, and between its own it passes on what has been posted,
// in order of part. A helper that never wakes claims none, and so costs only speed.

import { NONE, Stream } from '../../assembly/protocol.js';
import type { Kernel, Receiver, Team } from '../abi/kernel.js';
import type { Prefixes } from '../abi/prefixes.js';
import { Control, Mailbox, controlOf } from './board.js';
import type { Thread } from './hosts.js';
import { Lender } from './lender.js';

// Short waits are counted in turns of a loop, of some tens of nanoseconds each, since reading a clock makes garbage.
const SPINS_BEFORE_SLEEP = 100_000;
const SPINS_PER_SLEEP = 15_000;
const SPINS_PER_LOOK = 4_000_000;

/** In milliseconds. Helpers that get no further for so long are taken to be lost. */
const PATIENCE = 10_000;
/** No more of that is used up between two looks, so that a laptop's sleep does not count. */
const LONGEST_LOOK = 1000;

const STALLED = 'it ended or stalled in the middle of a call';

/** A page's main thread may not sleep. */
function maySleep(control: Int32Array): boolean {
  try {
    return Atomics.wait(control, Control.Still, 1, 0) === 'not-equal';
  } catch {
    return false;
  }
}

export class Caller implements Team, Receiver {
  private readonly workers: (Thread | undefined)[];
  private readonly fail: (cause: string) => void;
  private readonly control: Int32Array;
  private readonly mailboxes: Mailbox[];
  private readonly lender: Lender;
  private readonly maySleep: boolean;

  // The open job.
  private kernel: Kernel | undefined = undefined;
  private receiver: Receiver | undefined = undefined;
  private threads = 0;
  /** The part that this thread is running, and the first whose posts have not all been passed on. */
  private part = 0;
  private due = 0;
  private spins = 0;
  // As of the last look in this job: the time, the helpers' progress, and how long they had made none.
  private lookedAt = 0;
  private progress = NONE;
  private stalledFor = 0;
  private failure: string | undefined = undefined;

  /** `workers` is by thread, with a gap for the caller and for each that has ended. `fail` ends them all. */
  constructor(workers: (Thread | undefined)[], board: SharedArrayBuffer, fail: (cause: string) => void) {
    this.workers = workers;
    this.fail = fail;
    this.control = controlOf(board);
    this.mailboxes = Array.from(workers, (_, thread) => new Mailbox(board, thread));
    this.lender = new Lender(workers, this.control);
    this.maySleep = maySleep(this.control);
  }

  get contexts(): number {
    let count = this.workers.length;
    while (count > 1 && !this.workers[count - 1]) count--;
    return count;
  }

  share(kernel: Kernel, parts: number, threads: number): number {
    const { control } = this;
    this.open(kernel, parts, threads);
    try {
      while ((this.part = Atomics.add(control, Control.Next, 1)) < parts) {
        kernel.exports.runPart(kernel.context, this.part);
        this.receive(Stream.End, undefined, 0);
      }
      while (this.passOn() < parts) this.pause();
    } finally {
      this.close(kernel, parts);
    }
    return this.threads;
  }

  /** From this thread's own part, whose posts must wait their turn too. */
  receive(stream: Stream, words: Prefixes | undefined, count: number): void {
    const own = this.mailboxes[0];
    while (this.passOn() < this.part && own.isFull) this.pause();
    if (this.due < this.part) own.put(this.part, stream, words, count);
    else if (words) this.receiver?.receive(stream, words, count, 0);
    else this.due++;
  }

  private open(kernel: Kernel, parts: number, threads: number): void {
    const { control } = this;
    control[Control.Memory] = this.lender.lend(kernel);
    control[Control.Context] = kernel.context;
    control[Control.Blockers] = kernel.blockers ? kernel.blockersAddress : 0;
    if (kernel.blockers) {
      control[Control.BlockersMemory] = this.lender.lend(kernel.blockers);
      control[Control.BlockersContext] = kernel.blockers.context;
    }
    control[Control.Parts] = parts;
    control[Control.Threads] = this.threads = Math.min(threads, this.contexts);
    control[Control.Next] = this.due = this.spins = this.stalledFor = 0;
    this.progress = NONE;
    this.kernel = kernel;
    for (let thread = 0; thread < threads; thread++) this.mailboxes[thread].clear();
    this.receiver = kernel.receiver;
    kernel.receiver = this;
    Atomics.add(control, Control.Job, 1);
    Atomics.notify(control, Control.Job);
  }

  /** Passes on all that has come and whose turn it is. Returns the part that is then due. */
  private passOn(): number {
    for (let thread = 0, idle = 0; idle < this.threads; thread = (thread + 1) % this.threads) {
      const due = this.mailboxes[thread].take(this.due, this.receiver, thread);
      idle = due === this.due ? idle + 1 : 1;
      if (due !== this.due) this.spins = this.stalledFor = 0;
      this.due = due;
    }
    return this.due;
  }

  private pause(): void {
    const { control } = this;
    if (Atomics.load(control, Control.HasFailed)) this.giveUp('it threw an error');
    if (this.isOutOfPatience()) this.giveUp(STALLED);
  }

  private isOutOfPatience(): boolean {
    // With more threads than cores, a helper may be waiting for this one's.
    if (++this.spins > SPINS_BEFORE_SLEEP && this.maySleep) {
      Atomics.wait(this.control, Control.Still, 0, 0.1);
      this.spins += SPINS_PER_SLEEP;
    }
    if (this.spins > SPINS_PER_LOOK) this.look();
    return this.stalledFor > PATIENCE;
  }

  private look(): void {
    const { exports, context } = this.kernel!;
    const now = Date.now();
    const progress = exports.helpersProgress(context);
    if (progress !== this.progress) this.stalledFor = 0;
    else this.stalledFor += Math.min(Math.abs(now - this.lookedAt), LONGEST_LOOK);
    this.lookedAt = now;
    this.progress = progress;
    this.spins = SPINS_BEFORE_SLEEP;
  }

  private giveUp(cause: string): never {
    this.failure = cause;
    throw new Error(`a worker failed: ${cause}. Indexes go on with one thread.`);
  }

  /** Lets no more parts be claimed, and waits for the helpers to leave the memory. */
  private close(kernel: Kernel, parts: number): void {
    const { control } = this;
    kernel.receiver = this.receiver;
    this.receiver = undefined;
    Atomics.store(control, Control.Next, parts);
    Atomics.add(control, Control.Job, 1);
    while (this.contexts > 1 && Atomics.load(control, Control.Inside) && !this.isOutOfPatience());
    if (this.stalledFor > PATIENCE) this.failure ??= STALLED;
    if (this.failure) this.fail(this.failure);
    this.failure = this.kernel = undefined;
    control[Control.HasFailed] = 0;
  }
}
