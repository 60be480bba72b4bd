// The private side of an index: its block over time, and the calls that are under way on it.

import type { Arenas } from '../runtime/arena.js';
import { Block } from '../runtime/block.js';
import { copyItems } from '../runtime/building.js';
import type { Config } from '../check/config.js';
import type { ArrayWatcher } from '../debug/debug.js';
import { type Filter, FilterRun } from './filter.js';
import { largerBlock } from '../runtime/growing.js';
import { refuseType } from '../check/refuse.js';
import { ReplacedArrays } from '../runtime/replaced-arrays.js';
import { type Query, Request } from '../check/request.js';

/** How the indexes of one `load` look for the caller's mistakes. */
export interface Checks {
  ArrayWatcher?: typeof ArrayWatcher;
}

export class IndexState {
  readonly config: Config;
  /** `undefined` once disposed. Do not keep it across a read of the caller's values: see request.ts. */
  block: Block | undefined;
  /** Only under `debug`. */
  watcher: ArrayWatcher | undefined;
  readonly arenas: Arenas;
  /** Only for a while after the index has moved. */
  replaced: ReplacedArrays | undefined = undefined;
  /** The sum of the capacities that it has moved from. */
  private outgrown = 0;
  private idleRequest: Request | undefined = undefined;
  private runningFilters = 0;

  constructor(arenas: Arenas, config: Config, checks: Checks) {
    this.arenas = arenas;
    this.config = config;
    this.block = new Block(arenas, config, config.capacity);
    this.watcher = checks.ArrayWatcher && new checks.ArrayWatcher(this.block);
  }

  readable(): Block {
    if (!this.block)
      throw new TypeError('this index has been disposed, and no call is allowed after dispose()');
    return this.block;
  }

  writable(): Block {
    if (this.runningFilters)
      throw new TypeError('an index must not be changed from inside one of its filters or refines');
    return this.readable();
  }

  /** The block, for a query whose arguments have all been read. */
  queryable(): Block {
    const block = this.readable();
    this.watcher?.check(block);
    return block;
  }

  /** A request that no other call is using. A call that throws need not give it back. */
  takeRequest(): Request {
    this.readable();
    const request = this.idleRequest ?? new Request(this.config);
    this.idleRequest = request.next;
    request.reset();
    return request;
  }

  giveBack(request: Request): void {
    request.next = this.idleRequest;
    this.idleRequest = request;
  }

  /** Runs a filtered query, with the index locked against changes. */
  runFiltered(block: Block, query: Query, request: Request, filter: Filter): FilterRun {
    if (typeof filter !== 'function') refuseType('filter', filter, 'a function');
    const run = (request.filterRun ??= new FilterRun());
    // No call may come between this and `try`: it could overflow the stack.
    this.runningFilters++;
    try {
      run.run(block, query, request, filter);
    } finally {
      this.runningFilters--;
    }
    return run;
  }

  grow(capacity: number): void {
    const old = this.writable();
    if (capacity <= old.room) return old.extendTo(capacity);
    const block = largerBlock(old, capacity, this.outgrown + old.capacity);
    try {
      copyItems(old, block);
      this.watcher?.noteMove(block);
      (this.replaced ??= new ReplacedArrays()).add(old);
    } catch (error) {
      // There may be no memory for their copies.
      this.arenas.release(block.allocation);
      throw error;
    }
    this.block = block;
    this.outgrown += old.capacity;
    this.arenas.releaseOutgrown(old.allocation);
  }

  /** After a build, or an update of every item. */
  noteReadAll(block: Block): void {
    this.watcher?.noteReadAll(block);
    if (this.replaced && !this.replaced.age()) this.replaced = undefined;
  }

  dispose(): void {
    const { allocation } = this.writable();
    this.block = this.watcher = this.replaced = this.idleRequest = undefined;
    this.arenas.release(allocation);
  }
}
