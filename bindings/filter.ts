// Queries with a `filter`. The kernel never calls one: candidates are copied out, best first, and if
// too few are accepted it is asked again for more.

import { Arg, PlaneField } from '../assembly/protocol.js';
import type { Block } from './block.js';
import { copyHits } from './hits.js';
import type { SingleQuery } from './kernel.js';
import { UNLIMITED } from './refuse.js';
import { Storage } from './storage.js';

/** All that one filtered query needs to itself, since its filter may run others. */
export class Sifter {
  readonly #args = new Int32Array(Arg.End);
  readonly #candidates = new Storage();
  readonly #accepted = new Storage();
  #planes = new Float32Array(0);
  /** By id, the last run in which it was asked about. */
  #askedIn = new Uint32Array(0);
  #run = 0;

  /** The query's arguments are in the kernel's block. If it `mustRank`, not just any `limit` items will do. */
  run(
    block: Block,
    query: SingleQuery,
    hasDistances: boolean,
    mustRank: boolean,
    filter: (id: number) => boolean,
    to: Storage,
  ): void {
    const { ints } = block.kernel;
    const wanted = ints[Arg.Limit];
    const candidates = this.#candidates;
    const accepted = this.#accepted;
    if (mustRank) ints[Arg.Sorted] = 1;
    this.#begin(block);

    for (
      let asked = Math.min(2 * wanted + 8, UNLIMITED);
      accepted.count < wanted;
      asked = Math.min(4 * asked, UNLIMITED)
    ) {
      this.#restoreArguments(block);
      ints[Arg.Limit] = asked;
      copyHits(block, query(block.world), hasDistances, candidates);
      this.#sift(filter, wanted, hasDistances);
      if (candidates.count < asked) break;
    }

    const { count } = accepted;
    const ids = to.ids.reserve(count, 0);
    const distances = to.distances.reserve(hasDistances ? count : 0, 0);
    for (let i = 0; i < count; i++) ids[i] = accepted.ids.array[i];
    for (let i = 0; hasDistances && i < count; i++) distances[i] = accepted.distances.array[i];
    to.count = to.idCount = count;
    to.distanceCount = hasDistances ? count : 0;
  }

  #begin({ kernel, capacity }: Block): void {
    this.#accepted.clear();
    if (this.#askedIn.length < capacity || this.#run === UNLIMITED) {
      this.#askedIn = new Uint32Array(capacity);
      this.#run = 0;
    }
    this.#run++;
    this.#args.set(kernel.ints);
    const floats = kernel.ints[Arg.Planes] * PlaneField.End;
    if (this.#planes.length < floats) this.#planes = new Float32Array(floats);
    for (let i = 0; i < floats; i++) this.#planes[i] = kernel.planes[i];
  }

  #restoreArguments({ kernel }: Block): void {
    kernel.ints.set(this.#args);
    kernel.planes.set(this.#planes);
  }

  #sift(filter: (id: number) => boolean, wanted: number, hasDistances: boolean): void {
    const candidates = this.#candidates;
    const accepted = this.#accepted;
    const room = Math.min(wanted, accepted.count + candidates.count);
    const ids = accepted.ids.reserve(room, accepted.count);
    const distances = accepted.distances.reserve(room, accepted.count);
    for (let i = 0; i < candidates.count && accepted.count < wanted; i++) {
      const id = candidates.ids.array[i];
      if (this.#askedIn[id] === this.#run) continue;
      this.#askedIn[id] = this.#run;
      if (!filter(id)) continue;
      if (hasDistances) distances[accepted.count] = candidates.distances.array[i];
      ids[accepted.count++] = id;
    }
  }
}
