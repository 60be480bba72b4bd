// One instance of the kernel, and views of the context that this thread uses in its memory.

import { Area, Arg, Limit, Stream } from '../../assembly/protocol.js';
import type { Floats, Uints } from '../types/arrays.js';
import type { Exports, Imports, Views } from './exports.js';
import { Prefixes } from './prefixes.js';

/** Takes what a call posts. It may throw, which ends the call. */
export interface Receiver {
  /** The first `count` words are the next of a stream. `thread` is the one that posted them. */
  receive(stream: Stream, words: Prefixes, count: number, thread: number): void;
  /** Copies to the page what a thread has spilled, from so many words into its stream. */
  loadSpill?(thread: number, at: number, page: Uint32Array): void;
}

/** The other threads of a `load`. */
export interface Team {
  /** How many contexts a memory should have. */
  readonly contexts: number;
  /** As the kernel's import. */
  share(kernel: Kernel, parts: number, threads: number): number;
}

export interface Instance {
  exports: Exports;
  views: Views;
  /** The js backend's has only a buffer. */
  memory: WebAssembly.Memory | { buffer: ArrayBuffer };
}

/** A backend: makes an instance over a new, zeroed memory. */
export interface Instantiate {
  (pages: number, imports: Imports): Instance;
  /** Only if its memories are shared. */
  team?: Team;
  /** The module's bytes, from which threads make one for shared memory. The js backend has none. */
  readBytes?: () => Promise<BufferSource>;
  /** Why there is no `readBytes`, if this is not the js backend. */
  whyNoThreads?: string;
}

export const PAGE = 65536;

export class Kernel {
  readonly exports: Exports;
  readonly memory: Instance['memory'];
  private readonly views: Views;
  /** Set for the length of a call that uses the outbox. */
  receiver: Receiver | undefined = undefined;
  /** Set for the length of a query that has `blockedBy`: the kernel of that index, which may be this one, and its address. */
  blockers: Kernel | undefined = undefined;
  blockersAddress = 0;
  /** Whether the argument block may have any extras. */
  hasExtras = false;

  // Set by `useContext`. A larger index may move the context, so none of these may be kept while the caller's code runs.
  context = 0;
  /** The argument block. */
  ints!: Int32Array;
  floats!: Float32Array;
  page!: Prefixes;
  pageFloats!: Float32Array;
  /** Where a single query leaves its answer, and where lists of ids cross. */
  ids!: Prefixes<Uints>;
  distances!: Prefixes<Float32Array>;
  private outbox!: Prefixes[];

  constructor(instantiate: Instantiate, pages: number) {
    const { exports, views, memory } = instantiate(pages, {
      // A call that has ended in an error may have left some words, which the next job flushes.
      deliver: (stream, count) => this.receiver?.receive(stream, this.outbox[stream], count, 0),
      share: (parts, threads) => instantiate.team!.share(this, parts, threads),
      loadSpill: (thread, at) => this.receiver!.loadSpill!(thread, at, this.page.whole),
      isBlocked: () => this.blockers!.blocks(this.ints, this.blockersAddress),
    });
    this.exports = exports;
    this.views = views;
    this.memory = memory;
  }

  useContext(context: number): void {
    this.context = context;
    this.ints = this.views.__getInt32ArrayView(this.exports.describe(context, 0, Area.Args));
    this.floats = this.floatsOf(Area.Args);
    this.page = new Prefixes(this.uintsOf(Area.Page));
    this.pageFloats = this.floatsOf(Area.Page);
    this.ids = new Prefixes(this.uintsOf(Area.Ids));
    this.distances = new Prefixes(this.floatsOf(Area.Distances));
    this.outbox = Array.from(
      { length: Stream.End },
      (_, stream) => new Prefixes(this.uintsOf(Area.Outbox + stream)),
    );
  }

  /** One of the context's areas, or of the index at this address. */
  floatsOf(area: Area, index = 0): Floats {
    return this.views.__getFloat32ArrayView(this.exports.describe(this.context, index, area)) as Floats;
  }

  uintsOf(area: Area, index = 0): Uints {
    return this.views.__getUint32ArrayView(this.exports.describe(this.context, index, area)) as Uints;
  }

  /** Tests the line of sight that is in an argument block against the index at this address. */
  blocks(args: Int32Array, index: number): number {
    for (let axis = 0; axis < 3; axis++) {
      this.ints[Arg.Point + axis] = args[Arg.Point + axis];
      this.ints[Arg.Target + axis] = args[Arg.Target + axis];
    }
    return this.exports.blocks(this.context, index);
  }

  /** Takes over the first `count` bodies that another kernel has paged. */
  takeBodies(from: Kernel, count: number): void {
    if (from !== this)
      from.page.copyTo(this.page.whole, 0, 2 * Limit.BodiesInPage + Limit.BodyWords * (count + 3));
  }
}
