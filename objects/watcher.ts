// A watcher: it compares the index's pairs with those of its last check, and calls back.
//
// It takes in all the changes before it calls anything. So a callback may add, delete or throw, and what it has not been told
// waits for the next check.

import type { Pairs, PairsOptions, SpatialIndex } from '../bindings/index.js';
import type { Members } from './members.js';
import { checkOptions } from './options.js';
import type { WatchOptions } from './types.js';

/** What it needs of a collection. */
type Side = Pick<Members<object>, 'index' | 'clock' | 'getSince' | 'readVector'>;

/** The pairs of one check, in order of their first id and then their second. Its arrays only grow. */
class PairList {
  count = 0;
  readonly firstIds: number[] = [];
  /** Or the numbers of lines. */
  readonly secondIds: number[] = [];
  /** Where in the index's result each one's contact is. */
  readonly places: number[] = [];
  /** Two for each pair that has entered, and `undefined` for any other. */
  readonly objects: unknown[] = [];
  // The two sides' clocks at the check.
  firstTime = 0;
  secondTime = 0;

  /** Of pairs that differ only in which wall of a line they have, it keeps the deepest. */
  add(firstId: number, secondId: number, place: number, depths: Float32Array): void {
    const { firstIds, secondIds, places } = this;
    let at = this.count;
    // Only a wall that is on no line, and so goes by its id, can come out of order.
    while (at > 0 && firstIds[at - 1] === firstId && secondIds[at - 1] > secondId) at--;
    if (at > 0 && firstIds[at - 1] === firstId && secondIds[at - 1] === secondId) {
      if (depths[place] > depths[places[at - 1]]) places[at - 1] = place;
      return;
    }
    firstIds[this.count] = firstId;
    this.enter(this.count, undefined, undefined);
    for (let i = this.count++; i > at; i--) {
      secondIds[i] = secondIds[i - 1];
      places[i] = places[i - 1];
    }
    secondIds[at] = secondId;
    places[at] = place;
  }

  enter(pair: number, first: unknown, second: unknown): void {
    this.objects[2 * pair] = first;
    this.objects[2 * pair + 1] = second;
  }

  clear(): void {
    this.objects.fill(undefined, 0, 2 * this.count);
    this.count = 0;
  }
}

export class PairWatcher {
  private readonly first: Side;
  /** If the second of a pair is an object. */
  private readonly second: Side | undefined;
  /** If it is the number of a line. */
  private readonly walls: SpatialIndex | undefined;
  private readonly callbacks: WatchOptions<unknown, unknown>;
  /** `undefined` once disposed. */
  private query: PairsOptions | undefined;
  private current = new PairList();
  private spare = new PairList();
  /** Two for each pair that has left, of which the first `told` have been reported. */
  private readonly leaving: unknown[] = [];
  private leavingCount = 0;
  private told = 0;
  private isChecking = false;
  private readonly contact = { normal: { x: 0, y: 0, z: 0 }, depth: 0 };

  constructor(first: Side, other: Side | SpatialIndex, options: WatchOptions<unknown, unknown>) {
    checkOptions('watch', options, ['enter', 'stay', 'leave'], ['between', 'distance']);
    const { enter, stay, leave, between, distance } = options;
    const index = 'getSince' in other ? other.index : other;
    this.first = first;
    this.second = 'getSince' in other ? other : undefined;
    this.walls = index.vertices && index.radii ? index : undefined;
    this.callbacks = { enter, stay, leave };
    const against = other === first ? undefined : index;
    this.query = { against, between, distance, contacts: Boolean(enter ?? stay), out: undefined };
    // With no layers it finds nothing, but it refuses bad options now.
    this.query.out = first.index.pairs({ ...this.query, mask: 0 });
  }

  check(): void {
    if (!this.query) throw new TypeError('this watcher has been disposed');
    if (this.isChecking)
      throw new TypeError("a watcher's check must not be called from inside its own callbacks");
    const pairs = this.first.index.pairs(this.query);
    this.compare(pairs);
    this.isChecking = true;
    try {
      this.tellLeaves();
      this.tellContacts(pairs);
    } finally {
      this.isChecking = false;
    }
  }

  dispose(): void {
    this.query = undefined;
    this.current.clear();
    this.leaving.length = this.leavingCount = 0;
  }

  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.dispose();
  }

  // A pair's two sides, or `undefined` for one that has been deleted since its check.

  private firstOf(list: PairList, pair: number): unknown {
    return this.first.getSince(list.firstIds[pair], list.firstTime);
  }

  private secondOf(list: PairList, pair: number): unknown {
    return this.second ? this.second.getSince(list.secondIds[pair], list.secondTime) : list.secondIds[pair];
  }

  private list({ count, ids, depths }: Pairs, to: PairList): void {
    to.firstTime = this.first.clock;
    to.secondTime = this.second?.clock ?? 0;
    for (let place = 0; place < count; place++) {
      const line = this.walls ? this.walls.lineOf(ids[2 * place + 1]) : -1;
      to.add(ids[2 * place], line < 0 ? ids[2 * place + 1] : line, place, depths);
    }
  }

  /** Each pair that had entered either stays or is to leave. */
  private compare(pairs: Pairs): void {
    const { current: old, spare: next } = this;
    const { firstIds, secondIds } = next;
    this.list(pairs, next);
    for (let pair = 0, at = 0; pair < old.count; pair++) {
      const first = old.objects[2 * pair];
      const second = old.objects[2 * pair + 1];
      if (first === undefined) continue;
      const a = old.firstIds[pair];
      const b = old.secondIds[pair];
      while (at < next.count && (firstIds[at] < a || (firstIds[at] === a && secondIds[at] < b))) at++;
      const isThere = at < next.count && firstIds[at] === a && secondIds[at] === b;
      if (isThere && this.firstOf(old, pair) === first && this.secondOf(old, pair) === second)
        next.enter(at, first, second);
      else {
        this.leaving[this.leavingCount++] = first;
        this.leaving[this.leavingCount++] = second;
      }
    }
    old.clear();
    this.current = next;
    this.spare = old;
  }

  private tellLeaves(): void {
    const { leaving } = this;
    const { leave } = this.callbacks;
    while (this.told < this.leavingCount) {
      const first = leaving[this.told];
      const second = leaving[this.told + 1];
      leaving[this.told++] = leaving[this.told++] = undefined;
      leave?.(first, second);
    }
    this.told = this.leavingCount = 0;
  }

  private tellContacts({ normals, depths }: Pairs): void {
    const { current, contact } = this;
    const { enter, stay } = this.callbacks;
    for (let pair = 0; pair < current.count; pair++) {
      const isNew = current.objects[2 * pair] === undefined;
      if (!isNew && !stay) continue;
      const callback = isNew ? enter : stay;
      const first = this.firstOf(current, pair);
      const second = this.secondOf(current, pair);
      if (first === undefined || second === undefined) continue;
      current.enter(pair, first, second);
      if (!callback) continue;
      this.first.readVector(normals, current.places[pair], contact.normal);
      contact.depth = depths[current.places[pair]];
      callback(first, second, contact);
    }
  }
}
