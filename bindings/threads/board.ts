// The *board*: the shared words through which the caller opens a job, and through which what its parts post comes back.

import { Limit, Stream } from '../../assembly/protocol.js';
import type { Receiver } from '../abi/kernel.js';
import { Prefixes } from '../abi/prefixes.js';

/** The words of `control`. Those that change often have a cache line each. */
export const enum Control {
  /** It rises when a job opens and when it closes, so it is odd while one is open. Helpers sleep on it. */
  Job = 0,
  // The open job.
  Parts,
  Threads,
  Memory,
  Context,
  /** The same two for the index that blocks its sight, and its address there, which is 0 if there is none. */
  BlockersMemory,
  BlockersContext,
  Blockers,
  /** The next part to be claimed. */
  Next = 16,
  /** The helpers that may be using the job's memory. The job does not end until there are none. */
  Inside = 32,
  HasFailed = 48,
  /** Nothing ever changes this, so waiting on it is a way to sleep. */
  Still,
  /** By thread: the messages that it has been sent, and that it has read. */
  Sent = 64,
  Read = Sent + Limit.Threads,
  Length = Read + Limit.Threads,
}

/** The words of a mailbox. */
const enum Box {
  /** Sheets written so far. */
  Head = 0,
  /** Sheets read so far. */
  Tail = 16,
  /** For each sheet: its part, its stream and its count. */
  Labels = 32,
}

const SHEETS = 128;
const LABELS_END = Box.Labels + 4 * SHEETS;
const SPARE = SHEETS * Limit.OutboxWords;

/**
 * What one thread has posted, in order, and the caller has yet to take: a ring of *sheets*, each a copy of one of the outbox's
 * buffers. An empty sheet of Stream.End ends a part. A thread whose mailbox is full waits, and the earliest unfinished part can
 * always be taken, so an answer of any size passes through.
 */
export class Mailbox {
  private readonly words: Int32Array;
  private readonly sheets: Uint32Array;
  /**
   * Each sheet is read from this one, which follows the ring. Copying out takes a view of about the right length, and
   * making those for every sheet would be garbage for as long as the threads' timing found new ones.
   */
  private readonly spare: Prefixes;

  constructor(buffer: SharedArrayBuffer, thread: number) {
    const start = 4 * (Control.Length + thread * MAILBOX_WORDS);
    this.words = new Int32Array(buffer, start, LABELS_END);
    this.sheets = new Uint32Array(buffer, start + 4 * LABELS_END, SPARE + Limit.OutboxWords);
    this.spare = new Prefixes(this.sheets.subarray(SPARE));
  }

  /** Between jobs. Short ones then keep to the sheets that are in the cache. */
  clear(): void {
    this.words[Box.Head] = this.words[Box.Tail] = 0;
  }

  get isFull(): boolean {
    return this.words[Box.Head] - Atomics.load(this.words, Box.Tail) === SHEETS;
  }

  put(part: number, stream: Stream, from: Prefixes | undefined, count: number): void {
    const { words } = this;
    const head = words[Box.Head];
    const label = Box.Labels + 4 * (head % SHEETS);
    words[label] = part;
    words[label + 1] = stream;
    words[label + 2] = count;
    from?.copyTo(this.sheets, (head % SHEETS) * Limit.OutboxWords, count);
    Atomics.store(words, Box.Head, head + 1);
  }

  /** Gives the receiver the sheets that have come of `part` and of those right after it. Returns the first part that is not complete. */
  take(part: number, receiver: Receiver | undefined, thread: number): number {
    const { words } = this;
    for (
      let tail = words[Box.Tail];
      tail < Atomics.load(words, Box.Head);
      Atomics.store(words, Box.Tail, ++tail)
    ) {
      const label = Box.Labels + 4 * (tail % SHEETS);
      if (words[label] !== part) break;
      if (words[label + 1] === Stream.End) part++;
      else receiver?.receive(words[label + 1], this.read(tail, words[label + 2]), words[label + 2], thread);
    }
    return part;
  }

  private read(sheet: number, count: number): Prefixes {
    const start = (sheet % SHEETS) * Limit.OutboxWords;
    this.sheets.copyWithin(SPARE, start, start + count);
    return this.spare;
  }
}

const MAILBOX_WORDS = LABELS_END + SPARE + Limit.OutboxWords;

export function createBoard(threads: number): SharedArrayBuffer {
  return new SharedArrayBuffer(4 * (Control.Length + threads * MAILBOX_WORDS));
}

export function controlOf(board: SharedArrayBuffer): Int32Array {
  return new Int32Array(board, 0, Control.Length);
}

/** A helper's first message. `bytes` are there if each memory needs a module of its own. */
export interface Greeting {
  module: WebAssembly.Module;
  bytes: BufferSource | undefined;
  board: SharedArrayBuffer;
  thread: number;
}

/** Each later one lends it a memory, or without one takes that back. */
export interface Loan {
  id: number;
  memory?: WebAssembly.Memory;
}
