// The private side of an index: its block over time, and the calls that are under way on it.

import type { Query } from '../../assembly/protocol.js';
import type { Config } from '../check/config.js';
import { refuseType } from '../check/refuse.js';
import type { Storage } from '../results/storage.js';
import type { Arenas } from '../runtime/arenas.js';
import { Block } from '../runtime/block.js';
import { copyItems } from '../runtime/building.js';
import { largerBlock } from '../runtime/growing.js';
import { ReplacedArrays } from '../runtime/replaced-arrays.js';
import { Call } from './call.js';
import { type Filter, FilterRun } from './filter.js';
import { type Refine, Refiner } from './refine.js';

/** What `debug` gives each index, to look for the caller's mistakes. */
export interface Watcher {
  noteRead(block: Block, id: number): void;
  noteReadAll(block: Block): void;
  /** The index has moved to a larger block. */
  noteMove(block: Block): void;
  /** Before a query. */
  check(block: Block): void;
}

export type WatcherClass = new (block: Block) => Watcher;

export class IndexState {
  readonly config: Config;
  /** `undefined` once disposed. Do not keep it across a read of the caller's values: see request.ts. */
  block: Block | undefined;
  /** Only under `debug`. */
  watcher: Watcher | undefined;
  readonly arenas: Arenas;
  /** Only for a while after the index has moved. */
  replaced: ReplacedArrays | undefined = undefined;
  /** The sum of the capacities that it has moved from. */
  private outgrown = 0;
  private idleCall: Call | undefined = undefined;
  private runningFilters = 0;

  constructor(arenas: Arenas, config: Config, Watcher?: WatcherClass) {
    this.arenas = arenas;
    this.config = config;
    this.block = new Block(arenas, config, config.capacity);
    this.watcher = Watcher && new Watcher(this.block);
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

  /** One that no other call is using. A call that throws need not give it back. */
  takeCall(): Call {
    this.readable();
    const call = this.idleCall ?? new Call(this.config);
    this.idleCall = call.next;
    call.reset();
    return call;
  }

  giveBack(call: Call): void {
    // An idle call must not keep another index alive.
    call.blockers = undefined;
    call.next = this.idleCall;
    this.idleCall = call;
  }

  /** Runs a filtered query, with the index locked against changes. The answer lasts until the call is used again. */
  runFiltered(block: Block, query: Query, call: Call, filter: Filter): Storage {
    if (typeof filter !== 'function') refuseType('filter', filter, 'a function');
    const run = (call.filterRun ??= new FilterRun());
    // No call may come between this and `try`: it could overflow the stack.
    this.runningFilters++;
    try {
      run.run(block, query, call, filter);
    } finally {
      this.runningFilters--;
    }
    return run.accepted;
  }

  runRefined(block: Block, query: Query, call: Call, filter: Filter | undefined, refine: Refine): Storage {
    const refiner = (call.refiner ??= new Refiner(call, (call.filterRun ??= new FilterRun())));
    this.runFiltered(block, query, call, refiner.begin(filter, refine));
    return refiner.finish();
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
    this.block = this.watcher = this.replaced = this.idleCall = undefined;
    this.arenas.release(allocation);
  }
}
