/** The grid that a game programmer writes for 2D points: a counting sort into square cells, on typed arrays. */

export class PointGrid {
  /** What the last query found. */
  found: Uint32Array;
  private readonly side: number;
  private readonly scale: number;
  /** Cell `c` holds the slots from `starts[c]` up to `starts[c + 1]`, so a row of cells is one range. */
  private readonly starts: Int32Array;
  private readonly cellOfId: Int32Array;
  private readonly ids: Uint32Array;
  private readonly points: Float32Array;
  private readonly squares: Float64Array;

  /** Points outside the square from `min` to `max` go in its outermost cells. */
  constructor(
    private readonly count: number,
    private readonly cellSize: number,
    private readonly min: number,
    max: number,
  ) {
    // An empty cell at each end of a row, and an empty last row, spare `pairs` any tests for edges.
    this.side = Math.ceil((max - min) / cellSize) + 2;
    this.scale = 1 / cellSize;
    this.starts = new Int32Array(this.side ** 2 + 1);
    this.cellOfId = new Int32Array(count);
    this.ids = new Uint32Array(count);
    this.points = new Float32Array(2 * count);
    this.squares = new Float64Array(count + 1);
    this.found = new Uint32Array(count + 1);
  }

  build(positions: Float32Array): void {
    const { count, side, starts, cellOfId, ids, points } = this;
    starts.fill(0);
    for (let id = 0; id < count; id++) {
      const cell = this.line(positions[2 * id + 1]) * side + this.line(positions[2 * id]);
      cellOfId[id] = cell;
      starts[cell]++;
    }
    for (let cell = 0, sum = 0; cell < starts.length; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
    for (let id = 0; id < count; id++) {
      const slot = --starts[cellOfId[id]];
      ids[slot] = id;
      points[2 * slot] = positions[2 * id];
      points[2 * slot + 1] = positions[2 * id + 1];
    }
  }

  /** Leaves two ids a pair in `found`, and returns how many ids. `distance` is at most the cell size. */
  pairs(distance: number): number {
    const { count, side, starts, ids, points } = this;
    const limit = distance * distance;
    let { found } = this;
    let length = 0;
    for (let slot = 0; slot < count; slot++) {
      if (length + 2 * count > found.length) found = this.grow();
      const id = ids[slot];
      const x = points[2 * slot];
      const y = points[2 * slot + 1];
      const cell = this.line(y) * side + this.line(x);
      // Half of the neighbouring cells: the rest of this one with the next, then the three above.
      let other = slot + 1;
      let end = starts[cell + 2];
      for (let row = 0; row < 2; row++) {
        while (other < end) {
          // One bit a candidate, in place of a branch that cannot be predicted.
          let hits = 0;
          for (const stop = Math.min(other + 32, end); other < stop; other++) {
            const dx = points[2 * other] - x;
            const dy = points[2 * other + 1] - y;
            hits = (hits << 1) | +(dx * dx + dy * dy <= limit);
          }
          for (; hits !== 0; hits &= (hits - 1) | 0) {
            found[length++] = id;
            found[length++] = ids[other - 32 + Math.clz32(hits & -hits)];
          }
        }
        other = starts[cell + side - 1];
        end = starts[cell + side + 2];
      }
    }
    return length;
  }

  /** Leaves the ids within `radius` in `found`, after its first `length`, and returns the new length. */
  within(x: number, y: number, radius: number, length = 0): number {
    if (length + this.count >= this.found.length) this.grow();
    const { side, starts, ids, points, found, cellSize, min } = this;
    const limit = radius * radius;
    const middle = this.line(y);
    for (let row = this.line(y - radius), last = this.line(y + radius); row <= last; row++) {
      // Only the cells under the circle's widest chord in this row.
      const gap = row === middle ? 0 : min + (row > middle ? row - 1 : row) * cellSize - y;
      const half = Math.sqrt(Math.max(limit - gap * gap, 0));
      const end = starts[row * side + this.line(x + half) + 1];
      for (let slot = starts[row * side + this.line(x - half)]; slot < end; slot++) {
        const dx = points[2 * slot] - x;
        const dy = points[2 * slot + 1] - y;
        found[length] = ids[slot];
        length += +(dx * dx + dy * dy <= limit);
      }
    }
    return length;
  }

  /** Writes each point's `k` nearest others to `out`, nearest first. There must be more than `k` points. */
  neighbors(k: number, out: Uint32Array): void {
    const { count, ids, found, squares } = this;
    let limit = this.cellSize ** 2;
    for (let slot = 0; slot < count; slot++) {
      let length: number;
      while ((length = this.othersWithin(slot, limit)) < k) limit *= 2;
      for (let i = 1; i < length; i++) {
        const square = squares[i];
        const other = found[i];
        let at = i < k ? i : k;
        for (; at > 0 && squares[at - 1] > square; at--) {
          squares[at] = squares[at - 1];
          found[at] = found[at - 1];
        }
        squares[at] = square;
        found[at] = other;
      }
      for (let i = 0, row = ids[slot] * k; i < k; i++) out[row + i] = ids[found[i]];
      // The next slot is usually close by, so a little over this one's reach is a good guess at its own.
      limit = 0.25 * limit + 1.1 * squares[k - 1] + 1e-9;
    }
  }

  /** Leaves in `found` and `squares` the other slots whose squared distance is at most `limit`. */
  private othersWithin(slot: number, limit: number): number {
    const { side, starts, points, found, squares } = this;
    const x = points[2 * slot];
    const y = points[2 * slot + 1];
    const radius = Math.sqrt(limit);
    const left = this.line(x - radius);
    const right = this.line(x + radius) + 1;
    let length = 0;
    for (let row = this.line(y - radius), last = this.line(y + radius); row <= last; row++) {
      for (let other = starts[row * side + left], end = starts[row * side + right]; other < end; other++) {
        const dx = points[2 * other] - x;
        const dy = points[2 * other + 1] - y;
        const square = dx * dx + dy * dy;
        found[length] = other;
        squares[length] = square;
        length += +(square <= limit) & +(other !== slot);
      }
    }
    return length;
  }

  /** The row or column that holds a coordinate. */
  private line(coordinate: number): number {
    return Math.min(Math.max(((coordinate - this.min) * this.scale) | 0, 0) + 1, this.side - 2);
  }

  private grow(): Uint32Array {
    const grown = new Uint32Array(2 * this.found.length + 2 * this.count);
    grown.set(this.found);
    return (this.found = grown);
  }
}
