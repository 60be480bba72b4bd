/**
 * The grid that a game programmer writes for circles. Large circles have a coarse level of their own, so that
 * they do not widen every search among the small ones. One counting sort fills both levels.
 */

/** A square of cells, with an empty border so that a cell's neighbours always exist. */
export class Level {
  readonly side: number;
  private readonly scale: number;

  /** `reach` is the largest radius that it holds, and `first` the number of its first cell. */
  constructor(
    worldSide: number,
    cellSize: number,
    readonly reach: number,
    readonly first: number,
  ) {
    this.side = Math.ceil(worldSide / cellSize) + 2;
    this.scale = 1 / cellSize;
  }

  /** The row or column that holds a coordinate. */
  line(coordinate: number): number {
    return Math.min(Math.max((coordinate * this.scale) | 0, 0) + 1, this.side - 2);
  }

  cell(x: number, y: number): number {
    return this.first + this.line(y) * this.side + this.line(x);
  }
}

export class CircleGrid {
  readonly fine: Level;
  readonly coarse: Level;
  /** Cell `c` holds the slots from `starts[c]` up to `starts[c + 1]`, so a row of cells is one range. */
  readonly starts: Int32Array;
  readonly ids: Uint32Array;
  /** x, y and radius, for each slot. */
  readonly circles: Float32Array;
  /** The first slot and the end of each range that the last search found. */
  readonly ranges: Int32Array;
  private readonly cellOfId: Int32Array;

  /** Circles more than `cellSize` across count as large. */
  constructor(
    private readonly radii: Float32Array,
    worldSide: number,
    cellSize: number,
  ) {
    const largest = (most: number): number => radii.reduce((a, b) => (b <= most ? Math.max(a, b) : a), 0);
    const reach = largest(Infinity);
    this.fine = new Level(worldSide, cellSize, largest(cellSize / 2), 0);
    this.coarse = new Level(worldSide, 2 * reach, reach, this.fine.side ** 2);
    this.starts = new Int32Array(this.coarse.first + this.coarse.side ** 2 + 1);
    this.ids = new Uint32Array(radii.length);
    this.circles = new Float32Array(3 * radii.length);
    this.ranges = new Int32Array(2 * (this.fine.side + this.coarse.side));
    this.cellOfId = new Int32Array(radii.length);
  }

  build(positions: Float32Array): void {
    const { radii, fine, coarse, starts, cellOfId, ids, circles } = this;
    starts.fill(0);
    for (let id = 0; id < radii.length; id++) {
      const cell = (radii[id] <= fine.reach ? fine : coarse).cell(positions[2 * id], positions[2 * id + 1]);
      cellOfId[id] = cell;
      starts[cell]++;
    }
    for (let cell = 0, sum = 0; cell < starts.length; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
    for (let id = 0; id < radii.length; id++) {
      const slot = --starts[cellOfId[id]];
      ids[slot] = id;
      circles[3 * slot] = positions[2 * id];
      circles[3 * slot + 1] = positions[2 * id + 1];
      circles[3 * slot + 2] = radii[id];
    }
  }

  /** Fills `ranges` with the circles that may touch a box, given by its centre and half-sizes. Returns its length. */
  search(x: number, y: number, halfX: number, halfY: number): number {
    return this.searchLevel(
      this.coarse,
      x,
      y,
      halfX,
      halfY,
      this.searchLevel(this.fine, x, y, halfX, halfY, 0),
    );
  }

  /** The same for one level, adding to the first `length` numbers of `ranges`. */
  searchLevel(level: Level, x: number, y: number, halfX: number, halfY: number, length: number): number {
    const { starts, ranges } = this;
    const { reach, side, first } = level;
    const left = first + level.line(x - halfX - reach);
    const right = first + level.line(x + halfX + reach) + 1;
    for (let row = level.line(y - halfY - reach), last = level.line(y + halfY + reach); row <= last; row++) {
      ranges[length++] = starts[row * side + left];
      ranges[length++] = starts[row * side + right];
    }
    return length;
  }
}
