/**
 * The fastest scan that we could write in JavaScript: guess a radius from a sample, collect what lies within
 * it, and order that by buckets. It shows how much of the gain over the heap scan is the algorithm's.
 */
import type { World } from '../harness/world.js';
import type { Player } from './player.js';

const SAMPLE_STRIDE = 64;

export class TunedScan {
  private readonly ids: Uint32Array;
  private readonly squares: Float64Array;
  private readonly sortedIds: Uint32Array;
  private readonly sortedSquares: Float64Array;
  private readonly bucketStarts: Uint32Array;

  constructor(count: number) {
    this.ids = new Uint32Array(count);
    this.squares = new Float64Array(count);
    this.sortedIds = new Uint32Array(count);
    this.sortedSquares = new Float64Array(count);
    this.bucketStarts = new Uint32Array(count + 2);
  }

  /** Finds the `k` nearest of 2D points, which must be more than `k`. */
  run(positions: Float32Array, x: number, y: number, k: number): void {
    // Two standard deviations above the expected rank, so that a second pass is rare.
    const expected = k / SAMPLE_STRIDE;
    let limit = this.sample(positions, x, y, Math.ceil(expected + 2 * Math.sqrt(expected)));
    let found: number;
    while ((found = this.collect(positions, x, y, limit)) < k) limit = 2 * limit || 1;
    this.sort(found, limit, k);
  }

  /** The ids that `run` found, nearest first. */
  answer(k: number): Uint32Array {
    return this.sortedIds.subarray(0, k);
  }

  /** The squared distance of the sample's item at this rank. */
  private sample(positions: Float32Array, x: number, y: number, rank: number): number {
    const nearest = this.sortedSquares.fill(Infinity, 0, rank + 1);
    for (let i = 0; i < positions.length; i += 2 * SAMPLE_STRIDE) {
      const square = (positions[i] - x) ** 2 + (positions[i + 1] - y) ** 2;
      if (square >= nearest[rank]) continue;
      let at = rank;
      for (; at > 0 && nearest[at - 1] > square; at--) nearest[at] = nearest[at - 1];
      nearest[at] = square;
    }
    return nearest[rank];
  }

  private collect(positions: Float32Array, x: number, y: number, limit: number): number {
    const { ids, squares } = this;
    let found = 0;
    for (let i = 0; i < positions.length; i += 2) {
      const dx = positions[i] - x;
      const dy = positions[i + 1] - y;
      const square = dx * dx + dy * dy;
      if (square < limit) {
        ids[found] = i >> 1;
        squares[found++] = square;
      }
    }
    return found;
  }

  /** A counting sort into as many buckets as items, then an insertion sort up to the k-th's bucket. */
  private sort(found: number, limit: number, k: number): void {
    const { ids, squares, sortedIds, sortedSquares } = this;
    const starts = this.bucketStarts.fill(0, 0, found + 2);
    const scale = found / limit;
    for (let i = 0; i < found; i++) starts[((squares[i] * scale) | 0) + 1]++;
    for (let bucket = 1; bucket <= found; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = 0; i < found; i++) {
      const at = starts[(squares[i] * scale) | 0]++;
      sortedIds[at] = ids[i];
      sortedSquares[at] = squares[i];
    }
    const end = starts[(sortedSquares[k - 1] * scale) | 0];
    for (let i = 1; i < end; i++) {
      const id = sortedIds[i];
      const square = sortedSquares[i];
      let at = i;
      for (; at > 0 && sortedSquares[at - 1] > square; at--) {
        sortedIds[at] = sortedIds[at - 1];
        sortedSquares[at] = sortedSquares[at - 1];
      }
      sortedIds[at] = id;
      sortedSquares[at] = square;
    }
  }
}

export function tunedScan(world: World): Player {
  const { count, k } = world.task;
  const scan = new TunedScan(count);
  return {
    run(call) {
      const { x, y } = world.place(call);
      scan.run(world.positions, x, y, k);
    },
    answer: () => scan.answer(k),
  };
}
