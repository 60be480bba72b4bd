// Views of a kernel's memory for copying to and from the board. They are kept, since making them would be garbage.

import { Area } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import { CHUNK } from './board.js';

export class KernelViews {
  /** A job uses the first one, two or three. */
  readonly outbox: Uint32Array[];
  readonly partCost: Int32Array;
  private readonly buffer: ArrayBuffer;
  private readonly chunks: (Int32Array | undefined)[];

  constructor(kernel: Kernel) {
    const areas = [Area.OutboxWords, Area.OutboxRowHeads, Area.OutboxDistances];
    this.outbox = areas.map((area) => kernel.uintsOf(area));
    this.partCost = kernel.intsOf(Area.PartCost);
    this.buffer = kernel.buffer;
    this.chunks = Array.from({ length: kernel.buffer.byteLength / (4 * CHUNK) });
  }

  chunk(place: number): Int32Array {
    return (this.chunks[place] ??= new Int32Array(this.buffer, 4 * CHUNK * place, CHUNK));
  }
}
