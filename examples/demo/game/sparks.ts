export const MAX_SPARKS = 2048;

/** Where and when the latest monsters died. The shader animates each spark from its age. */
export class Sparks {
  /** x, y and time of each. Unused ones are dated long ago. */
  readonly data = new Float32Array(3 * MAX_SPARKS).fill(-1000);
  private next = 0;

  add(x: number, y: number, time: number): void {
    this.data[3 * this.next] = x;
    this.data[3 * this.next + 1] = y;
    this.data[3 * this.next + 2] = time;
    this.next = (this.next + 1) % MAX_SPARKS;
  }
}
