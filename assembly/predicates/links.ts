// For each quad of some items, a list of the *guests* that come near it: a few other items, which have found it themselves. It
// would cost the many far more to look for the few.

import { QUAD } from '../base/limits';
import { Words, clearWords } from '../base/pointer';
import { Context } from '../context/context';
import { countParts } from '../context/jobs';
import { Columns } from '../store/columns';

/** A guest's slot or id, above a bit for each of the quad's items that it is known to be near. */
export type Entry = i32;

@unmanaged
export class Links {
  /** By quad, its last link, or 0. A link is two words: an entry, and the link before. */
  heads: Words;
  quads: i32;
  links: Words;
  used: i32;
  length: i32;
  // For `linkRanges`: the first slot of quad 0, and the guest.
  firstSlot: i32;
  guest: i32;

  /** Whether some were dropped for want of space, so that none can be used. */
  @inline get isFull(): bool {
    return this.used == this.length;
  }

  clear(): void {
    clearWords(this.heads, this.quads);
    this.used = 2;
  }

  /** Each guest must add all its entries before the next begins. */
  @inline add(quad: i32, entry: Entry): void {
    const last = this.heads[quad];
    if (last && this.links[last] >> 4 == entry >> 4) this.links[last] |= entry;
    else if (!this.isFull) {
      this.links[this.used] = entry;
      this.links[this.used + 1] = last;
      this.heads[quad] = this.used;
      this.used += 2;
    }
  }

  /** Writes a quad's entries, shifted right, and returns how many. */
  @inline list(quad: i32, shift: i32, to: Words): i32 {
    let count = 0;
    for (let link = this.heads[quad]; link; link = this.links[link + 1]) to[count++] = this.links[link] >> shift;
    return count;
  }
}

/** Links for so many items, in about `length` words of the scratch. They must be cleared before use. */
export function openLinks(ctx: Context, items: i32, length: i32): Links {
  const links = ctx.scratch.create<Links>();
  links.heads = ctx.scratch.allocate((links.quads = countParts(items, QUAD)));
  links.links = ctx.scratch.allocate((links.length = max(length - links.quads, 4) & -2));
  return links;
}

/** A RangeTest that tests nothing, and links the guest to every quad in the ranges. `ctx.subject` is the links. */
export function linkRanges(ctx: Context, _columns: Columns, ranges: Words, rangesEnd: Words): void {
  const links = changetype<Links>(ctx.subject);
  do {
    const last = (ranges[1] - 1 - links.firstSlot) >> 2;
    for (let quad = (ranges[0] - links.firstSlot) >> 2; quad <= last; quad++) links.add(quad, links.guest << 4);
  } while ((ranges = ranges.from(2)) != rangesEnd);
}
