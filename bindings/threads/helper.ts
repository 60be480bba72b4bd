// A helper's side of a job: claiming parts, and running them in its own context of the caller's memory.

import { Stream } from '../../assembly/protocol.js';
import { Kernel, type Receiver } from '../abi/kernel.js';
import type { Prefixes } from '../abi/prefixes.js';
import { instantiating } from '../abi/webassembly.js';
import { Control, type Greeting, type Loan, Mailbox, controlOf } from './board.js';

/** Looks for the next job so many times before it sleeps: a few hundred microseconds, which spans the gaps in a frame. */
const SPINS = 30_000;

/** In milliseconds. Some WebKits cannot end a worker that waits with no timeout. */
const LONGEST_SLEEP = 5000;

/** Thrown through the kernel to end a part that the caller no longer wants. */
const CANCELLED = {};

export class Helper implements Receiver {
  private readonly instantiateOver: (memory: WebAssembly.Memory) => Kernel;
  private readonly kernels = new Map<number, Kernel>();
  private readonly control: Int32Array;
  private readonly mailbox: Mailbox;
  private readonly thread: number;
  private job = 0;
  private part = 0;

  constructor({ module, bytes, board, thread }: Greeting) {
    let lent: WebAssembly.Memory | undefined;
    const instantiate = instantiating(module, bytes, () => lent!);
    this.instantiateOver = (memory) => {
      lent = memory;
      const kernel = new Kernel(instantiate, 0);
      lent = undefined;
      return kernel;
    };
    this.control = controlOf(board);
    this.mailbox = new Mailbox(board, thread);
    this.thread = thread;
  }

  read({ id, memory }: Loan): void {
    if (!memory) this.kernels.delete(id);
    else this.kernels.set(id, Object.assign(this.instantiateOver(memory), { receiver: this }));
    Atomics.add(this.control, Control.Read + this.thread, 1);
  }

  /** Helps with each job, and waits between them, until there is a message to read. */
  serve(): void {
    const { control, thread } = this;
    for (;;) {
      const job = Atomics.load(control, Control.Job);
      if (Atomics.load(control, Control.Sent + thread) !== control[Control.Read + thread]) return;
      if (job & 1) this.help(job);
      let spins = SPINS;
      while (Atomics.load(control, Control.Job) === job && --spins);
      while (!spins && Atomics.wait(control, Control.Job, job, LONGEST_SLEEP) === 'timed-out');
    }
  }

  receive(stream: Stream, words: Prefixes | undefined, count: number): void {
    const { control, mailbox } = this;
    for (let spins = 0; mailbox.isFull; spins++) {
      if (Atomics.load(control, Control.Job) !== this.job) throw CANCELLED;
      if (spins > SPINS) Atomics.wait(control, Control.Still, 0, 0.1);
    }
    mailbox.put(this.part, stream, words, count);
  }

  private help(job: number): void {
    const { control } = this;
    Atomics.add(control, Control.Inside, 1);
    try {
      // If it is still open now, the caller will wait for this helper, and change nothing meanwhile.
      if (Atomics.load(control, Control.Job) === (this.job = job)) this.runParts();
    } catch (error) {
      if (error === CANCELLED) return;
      Atomics.store(control, Control.HasFailed, 1);
      throw error;
    } finally {
      Atomics.sub(control, Control.Inside, 1);
    }
  }

  /** The kernel of a memory that the job names, in this thread's context, if this thread has those. */
  private kernelOf(memory: Control, callersContext: Control): Kernel | undefined {
    const kernel = this.kernels.get(this.control[memory]);
    const context = kernel?.exports.contextOfThread(this.control[callersContext], this.thread);
    if (!kernel || !context) return undefined;
    if (context !== kernel.context) kernel.useContext(context);
    return kernel;
  }

  private runParts(): void {
    const { control } = this;
    const kernel = this.kernelOf(Control.Memory, Control.Context);
    if (!kernel || this.thread >= control[Control.Threads]) return;
    if ((kernel.blockersAddress = control[Control.Blockers])) {
      kernel.blockers = this.kernelOf(Control.BlockersMemory, Control.BlockersContext);
      if (!kernel.blockers) return;
    }
    try {
      while ((this.part = Atomics.add(control, Control.Next, 1)) < control[Control.Parts]) {
        kernel.exports.runPart(kernel.context, this.part);
        this.receive(Stream.End, undefined, 0);
      }
    } finally {
      // It must not keep a memory alive that has been taken back.
      kernel.blockers = undefined;
    }
  }
}
