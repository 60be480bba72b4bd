import { DEAD, EDGE, type Monsters } from '../world.js';

/** The living monsters, sorted into square cells by a counting sort. */
export class Cells {
  /** Cells in a row. An empty one at each end, and an empty last row, spare a search any tests for edges. */
  readonly side: number;
  /** Cell `c` holds the slots from `starts[c]` up to `starts[c + 1]`, so a row of cells is one range. */
  readonly starts: Int32Array;
  /** By slot. */
  readonly ids: Uint32Array;
  readonly points: Float32Array;
  /** The slots that the last `search` found. */
  readonly found: Uint32Array;
  count = 0;
  private readonly scale: number;
  private readonly cellOfId: Int32Array;

  constructor(capacity: number, cellSize: number) {
    this.side = Math.ceil((2 * EDGE) / cellSize) + 2;
    this.scale = 1 / cellSize;
    this.starts = new Int32Array(this.side ** 2 + 1);
    this.ids = new Uint32Array(capacity);
    this.points = new Float32Array(2 * capacity);
    this.found = new Uint32Array(capacity);
    this.cellOfId = new Int32Array(capacity);
  }

  build({ positions, layers }: Monsters): void {
    const { starts, cellOfId, ids, points } = this;
    starts.fill(0);
    for (let id = 0; id < layers.length; id++)
      if (layers[id] !== DEAD)
        starts[(cellOfId[id] = this.cellAt(positions[2 * id], positions[2 * id + 1]))]++;
    for (let cell = 0, sum = 0; cell < starts.length; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
    this.count = starts[starts.length - 1];
    for (let id = 0; id < layers.length; id++) {
      if (layers[id] === DEAD) continue;
      const slot = --starts[cellOfId[id]];
      ids[slot] = id;
      points[2 * slot] = positions[2 * id];
      points[2 * slot + 1] = positions[2 * id + 1];
    }
  }

  cellAt(x: number, y: number): number {
    return this.line(y) * this.side + this.line(x);
  }

  /** Finds the slots in the cells under a box, given by its centre and half-sizes, and returns how many. */
  search(x: number, y: number, halfX: number, halfY: number): number {
    const { side, starts, found } = this;
    const left = this.line(x - halfX);
    const right = this.line(x + halfX) + 1;
    let count = 0;
    for (let row = this.line(y - halfY), last = this.line(y + halfY); row <= last; row++) {
      for (let slot = starts[row * side + left], end = starts[row * side + right]; slot < end; slot++)
        found[count++] = slot;
    }
    return count;
  }

  /** The row or column that holds a coordinate. */
  private line(coordinate: number): number {
    return Math.min(Math.max(((coordinate + EDGE) * this.scale) | 0, 0) + 1, this.side - 2);
  }
}
