// One fixed-size memory with its instance, and the contexts in which its blocks are worked on.

import { type Instantiate, Kernel, PAGE } from '../abi/kernel.js';
import { type Place, Space } from './space.js';

/** What a block needs of an arena: bytes, which are multiples of 64, and the lengths of the contexts' scratch. */
export interface Need {
  block: number;
  arrays: number;
  listLength: number;
  stackLength: number;
}

export const NOTHING: Need = { block: 0, arrays: 0, listLength: 0, stackLength: 0 };

export interface Allocation extends Place {
  arena: Arena;
}

export class Arena {
  readonly kernel: Kernel;
  readonly space: Space;
  /** Releases the blocks of owners that are dropped. It is the arena's own, so that it does not keep the arena alive. */
  dropped: FinalizationRegistry<Allocation> | undefined = undefined;
  /** Whether its views can be detached, and may be. */
  mayRenew: boolean;
  private readonly threads: number;
  // What the contexts have room for; negative while there are none.
  private listLength = -1;
  private stackLength = -1;

  constructor(instantiate: Instantiate, bytes: number, sizeClass: number, threads: number) {
    const kernel = (this.kernel = new Kernel(instantiate, Math.ceil(bytes / PAGE)));
    this.space = new Space(kernel.exports.heapBase(), kernel.memory.buffer.byteLength, sizeClass);
    this.mayRenew = 'grow' in kernel.memory && !instantiate.team;
    this.threads = threads;
  }

  take(need: Need): Allocation | undefined {
    const place = this.fitContexts(need) ? this.space.take(need.block, need.arrays) : undefined;
    return place && { ...place, arena: this };
  }

  /** Its contexts serve the largest index that it has had. Returns false if there is no room for larger ones and the block. */
  fitContexts(need: Need): boolean {
    const { kernel, space, threads } = this;
    if (need.listLength <= this.listLength && need.stackLength <= this.stackLength) return true;
    const listLength = Math.max(need.listLength, this.listLength);
    const stackLength = Math.max(need.stackLength, this.stackLength);
    const bytes = kernel.exports.measureContexts(listLength, stackLength, threads);
    const start = space.moveContexts(bytes, need.block + need.arrays);
    if (start === undefined) return false;
    kernel.exports.openContexts(start, listLength, stackLength, threads);
    kernel.useContext(start);
    this.listLength = listLength;
    this.stackLength = stackLength;
    return true;
  }

  /** Uses the memory again from the start, arrays and all, by detaching every view of it. It must have no owner. */
  renew(): void {
    (this.kernel.memory as WebAssembly.Memory).grow(0);
    this.space.renew();
    this.listLength = this.stackLength = -1;
  }
}
