/** What the harness asks of a contender, and helpers that contenders share. */
import type { World } from '../harness/world.js';

/** A contender, set up for one task. */
export interface Player {
  /** The timed call. On rows that do not move, `call` is the number of a place. */
  run(call: number): void;
  /** The ids that the last call found, or other numbers in a `Float64Array`. */
  answer(): ArrayLike<number>;
  /** Untimed, before a call: moves items that are not the world's. */
  move?(call: number): void;
  /** In place of the wall clock. */
  now?(): number;
}

/** A player for a library that returns a new array from each call. */
export function returning(query: (call: number) => ArrayLike<number>): Player {
  let found: ArrayLike<number> = [];
  return {
    run(call) {
      found = query(call);
    },
    answer: () => found,
  };
}

/** A player whose call finds one number. */
export function measuring(query: (call: number) => number): Player {
  const found = new Float64Array(1);
  return {
    run(call) {
      found[0] = query(call);
    },
    answer: () => found,
  };
}

/** One number for each two ids, in ascending order. */
export function sortedPairs(ids: Uint32Array): Float64Array {
  return new Float64Array(ids.length / 2).map((_, i) => ids[2 * i] * 2 ** 24 + ids[2 * i + 1]).sort();
}

/** A reusable list, so that peers that report through a callback make no garbage on our account. */
export class IdList {
  private ids = new Uint32Array(1024);
  private length = 0;

  clear(): void {
    this.length = 0;
  }

  push(id: number): void {
    if (this.length === this.ids.length) {
      const grown = new Uint32Array(2 * this.length);
      grown.set(this.ids);
      this.ids = grown;
    }
    this.ids[this.length++] = id;
  }

  pushPair(a: number, b: number): void {
    this.push(a);
    this.push(b);
  }

  view(): Uint32Array {
    return this.ids.subarray(0, this.length);
  }
}

/** The `churn` row, for a library that moves one item and finds one nearest. */
export function churning(
  world: World,
  move: (id: number) => void,
  closest: (place: World['places'][number]) => number,
): Player {
  const order = world.scene.order!;
  const found = new Uint32Array(world.task.queries);
  return {
    run(call) {
      for (let i = world.moversStart; i < world.moversEnd; i++) move(order[i]);
      for (let query = 0; query < found.length; query++) found[query] = closest(world.place(call, query));
    },
    answer: () => found,
  };
}

/** The `radius-each` row's answer: each id beside its row, which is numbered after the items. */
export function tagRows(offsets: Uint32Array, ids: Uint32Array, items: number): number[] {
  const rows = Array.from(offsets.subarray(1), (end, row) => [...ids.subarray(offsets[row], end)]);
  return rows.flatMap((found, row) => found.flatMap((id) => [id, items + row]));
}
