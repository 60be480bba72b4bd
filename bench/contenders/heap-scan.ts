/** What people write without an index: one pass that keeps the k nearest in a max-heap of typed arrays. */
import type { World } from '../harness/world.js';
import type { Player } from './player.js';

export class HeapScan implements Player {
  private readonly ids: Uint32Array;
  private readonly squares: Float64Array;

  constructor(private readonly world: World) {
    this.ids = new Uint32Array(world.task.k);
    this.squares = new Float64Array(world.task.k);
  }

  run(call: number): void {
    const { x, y } = this.world.place(call);
    this.scan(this.world.positions, x, y);
    this.sort();
  }

  answer(): Uint32Array {
    return this.ids;
  }

  private scan(positions: Float32Array, x: number, y: number): void {
    const { squares } = this;
    squares.fill(Infinity);
    let farthest = Infinity;
    for (let i = 0; i < positions.length; i += 2) {
      const dx = positions[i] - x;
      const dy = positions[i + 1] - y;
      const square = dx * dx + dy * dy;
      if (square < farthest) {
        this.replaceTop(i >> 1, square, squares.length);
        farthest = squares[0];
      }
    }
  }

  private sort(): void {
    const { ids, squares } = this;
    for (let last = ids.length - 1; last > 0; last--) {
      const top = ids[0];
      this.replaceTop(ids[last], squares[last], last);
      ids[last] = top;
    }
  }

  private replaceTop(id: number, square: number, size: number): void {
    const { ids, squares } = this;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && squares[child + 1] > squares[child]) child++;
      if (squares[child] <= square) break;
      ids[at] = ids[child];
      squares[at] = squares[child];
      at = child;
    }
    ids[at] = id;
    squares[at] = square;
  }
}
