/** Turns each frame's touching pairs into enter and leave events, with no keys and no garbage. Both peers use it. */
import type { Ball, Listener } from './game.js';

/** One frame's pairs, chained by their lower slot. */
class Chains {
  readonly heads: Int32Array;
  /** Four numbers a pair: the lower slot, the higher, the next in the chain, and 1 if both frames have it. */
  pairs = new Int32Array(1024);
  length = 0;

  constructor(slots: number) {
    this.heads = new Int32Array(slots).fill(-1);
  }

  push(low: number, high: number, stays: number): void {
    const at = this.length;
    if (at === this.pairs.length) {
      const grown = new Int32Array(2 * at);
      grown.set(this.pairs);
      this.pairs = grown;
    }
    const { pairs, heads } = this;
    pairs[at] = low;
    pairs[at + 1] = high;
    pairs[at + 2] = heads[low];
    pairs[at + 3] = stays;
    heads[low] = at;
    this.length += 4;
  }
}

export class PairMemory {
  /** By slot. A deleted ball keeps its slot until its pairs have left. */
  private readonly balls: Ball[] = [];
  private readonly free: number[] = [];
  private readonly freeing: number[] = [];
  private before: Chains;
  private now: Chains;

  /** There is room to replace all `count` balls in one frame. */
  constructor(
    count: number,
    private readonly listener: Listener,
  ) {
    this.before = new Chains(2 * count);
    this.now = new Chains(2 * count);
  }

  add(ball: Ball): void {
    ball.slot = this.free.pop() ?? this.balls.length;
    this.balls[ball.slot] = ball;
  }

  delete(ball: Ball): void {
    this.freeing.push(ball.slot);
  }

  /** Takes two slots, once a frame for each pair. */
  touch(a: number, b: number): void {
    const low = Math.min(a, b);
    const high = Math.max(a, b);
    const { heads, pairs } = this.before;
    let at = heads[low];
    while (at >= 0 && pairs[at + 1] !== high) at = pairs[at + 2];
    if (at >= 0) pairs[at + 3] = 1;
    this.now.push(low, high, +(at >= 0));
  }

  endFrame(): void {
    const { before, now, balls, listener } = this;
    for (let at = 0, { pairs } = before; at < before.length; at += 4) {
      if (pairs[at + 3] === 0) listener.leave(balls[pairs[at]], balls[pairs[at + 1]]);
      before.heads[pairs[at]] = -1;
    }
    for (let at = 0, { pairs } = now; at < now.length; at += 4) {
      if (pairs[at + 3] === 0) listener.enter(balls[pairs[at]], balls[pairs[at + 1]]);
      pairs[at + 3] = 0;
    }
    before.length = 0;
    this.before = now;
    this.now = before;
    while (this.freeing.length > 0) this.free.push(this.freeing.pop()!);
  }
}
