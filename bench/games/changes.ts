/** Works out who entered and who left each watcher's circle, in JavaScript. Every contender without a tracker uses this one. */
import type { Neighborhoods } from 'nearfield';
import { IdList, sortedPairs } from '../contenders/player.js';

function readRows({ offsets, ids, count }: Neighborhoods, to: IdList): void {
  for (let row = 0; row < count; row++) {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) to.pushPair(row, ids[i]);
  }
}

export class Changes {
  /** Two numbers a change: the watcher and the id. */
  readonly entered = new IdList();
  readonly left = new IdList();
  private readonly seen: Uint32Array[];
  private readonly counts: Int32Array;
  /** During a call, 1 for each id that the watcher saw before and has not been found again. */
  private readonly missing: Uint8Array;

  constructor(watchers: number, ids: number) {
    this.seen = Array.from({ length: watchers }, () => new Uint32Array(0));
    this.counts = new Int32Array(watchers);
    this.missing = new Uint8Array(ids);
  }

  startFrame(): void {
    this.entered.clear();
    this.left.clear();
  }

  /** Compares the first `count` of `ids`, in any order, with what the watcher saw last time. */
  track(watcher: number, ids: Uint32Array, count: number): void {
    const { missing } = this;
    const before = this.seen[watcher];
    const countBefore = this.counts[watcher];
    for (let i = 0; i < countBefore; i++) missing[before[i]] = 1;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      if (missing[id] === 0) this.entered.pushPair(watcher, id);
      else missing[id] = 0;
    }
    for (let i = 0; i < countBefore; i++) {
      const id = before[i];
      if (missing[id] === 0) continue;
      missing[id] = 0;
      this.left.pushPair(watcher, id);
    }
    if (count > before.length) this.seen[watcher] = new Uint32Array(count + (count >> 2));
    this.seen[watcher].set(ids.length === count ? ids : ids.subarray(0, count));
    this.counts[watcher] = count;
  }

  /** Takes a tracker's changes instead. */
  read({ entered, left }: Record<'entered' | 'left', Neighborhoods>): void {
    readRows(entered, this.entered);
    readRows(left, this.left);
  }

  /** The frame's changes, in an order that does not depend on the order of the ids. */
  answer(): number[] {
    return [this.entered, this.left].flatMap((list) => [list.view().length, ...sortedPairs(list.view())]);
  }
}
