// Words that a batch puts by, a chunk at a time, and will want back. What does not fit the scratch is kept by the bindings,
// since the kernel's memory cannot grow.

import { Words, copyWords } from '../base/pointer';
import { SPILL_PAGE } from './workspace';

/** The bindings copy the page to this place in their array. They decline if the answer is so large that it must be counted first. */
@external('env', 'savePage')
declare function savePage(place: i32): bool;

/** They copy it back. */
@external('env', 'loadPage')
declare function loadPage(place: i32): void;

/** Where chunks pass in and out of the kernel. */
const page = changetype<Words>(SPILL_PAGE);

@unmanaged
export class Spill {
  /** Whether the bindings have declined a chunk. */
  hasDropped: bool;
  private inScratch: Words;
  private scratchLength: i32;
  private end: i32;

  /** `length` is a whole number of chunks. */
  open(inScratch: Words, length: i32): void {
    this.inScratch = inScratch;
    this.scratchLength = length;
    this.end = 0;
    this.hasDropped = false;
  }

  /** Returns the chunk's place. */
  write(chunk: Words, length: i32): i32 {
    const place = this.end;
    this.end += length;
    if (place < this.scratchLength) copyWords(this.inScratch.from(place), chunk, length);
    else {
      copyWords(page, chunk, length);
      this.hasDropped = !savePage(place - this.scratchLength);
    }
    return place;
  }

  /** The chunk at a place, until the next call. */
  read(place: i32): Words {
    if (place < this.scratchLength) return this.inScratch.from(place);
    loadPage(place - this.scratchLength);
    return page;
  }
}
