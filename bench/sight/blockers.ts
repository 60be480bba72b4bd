/** A hand-written test of lines of sight: walls listed in each cell that they cross. */

export class Blockers {
  private readonly across: number;
  private readonly scale: number;
  private readonly starts: Uint32Array;
  /** Cell by cell, each wall's start and the step to its end. */
  private readonly listed: Float32Array;
  /** The wall that last blocked a line, which is likely to block the same unit's next. */
  private last = 0;

  constructor(walls: Float32Array, side: number, cellSize: number) {
    const across = (this.across = Math.floor(side / cellSize) + 1);
    this.scale = 1 / cellSize;
    const cells = Array.from({ length: across * across }, (): number[] => []);
    for (let at = 0; at < walls.length; at += 4) {
      const [x0, y0, x1, y1] = walls.subarray(at, at + 4);
      const [dx, dy] = [x1 - x0, y1 - y0];
      for (let y = this.cellOf(Math.min(y0, y1)); y <= this.cellOf(Math.max(y0, y1)); y++) {
        for (let x = this.cellOf(Math.min(x0, x1)); x <= this.cellOf(Math.max(x0, x1)); x++) {
          const offLine = ((x + 0.5) * cellSize - x0) * dy - ((y + 0.5) * cellSize - y0) * dx;
          if (2 * Math.abs(offLine) <= cellSize * (Math.abs(dx) + Math.abs(dy)))
            cells[y * across + x].push(x0, y0, dx, dy);
        }
      }
    }
    this.listed = Float32Array.from(cells.flat());
    this.starts = new Uint32Array(cells.length + 1);
    cells.forEach((cell, i) => (this.starts[i + 1] = this.starts[i] + cell.length));
  }

  /** Whether a wall touches the line from `x`, `y` by `dx`, `dy`. */
  block(x: number, y: number, dx: number, dy: number): boolean {
    if (this.crosses(this.last, x, y, dx, dy)) return true;
    const { starts, across } = this;
    const left = this.cellOf(Math.min(x, x + dx));
    const right = this.cellOf(Math.max(x, x + dx));
    const top = this.cellOf(Math.max(y, y + dy));
    for (let row = this.cellOf(Math.min(y, y + dy)); row <= top; row++) {
      for (let at = starts[row * across + left], end = starts[row * across + right + 1]; at < end; at += 4) {
        if (!this.crosses(at, x, y, dx, dy)) continue;
        this.last = at;
        return true;
      }
    }
    return false;
  }

  private crosses(at: number, x: number, y: number, dx: number, dy: number): boolean {
    const { listed } = this;
    const toX = listed[at] - x;
    const toY = listed[at + 1] - y;
    const turn = dx * listed[at + 3] - dy * listed[at + 2];
    // Where they meet along the line and along the wall, each as a share of `turn`.
    const onLine = toX * listed[at + 3] - toY * listed[at + 2];
    const onWall = toX * dy - toY * dx;
    return Math.min(onLine * (turn - onLine), onWall * (turn - onWall)) >= 0 && turn !== 0;
  }

  private cellOf(x: number): number {
    return Math.min(Math.max((x * this.scale) | 0, 0), this.across - 1);
  }
}
