import type { Pairs } from 'nearfield';
import type { Monsters, Slides } from './world.js';

/** Picks out the few monsters whose move in a frame could meet a wall, since a slide for each of the horde would cost too much. */
export class Strides {
  /** What the last `end` picked. */
  slides: Slides;
  private readonly starts: Float32Array;
  private readonly isPicked: Uint8Array;
  private readonly room: Slides;

  constructor(
    count: number,
    private readonly radius: number,
  ) {
    const [starts, from, to] = [0, 1, 2].map(() => new Float32Array(2 * count));
    this.starts = starts;
    this.isPicked = new Uint8Array(count);
    this.room = { ids: new Uint32Array(count), from, to };
    this.slides = this.first(0);
  }

  /** Call it before the monsters move. */
  begin({ positions }: Monsters): void {
    this.starts.set(positions);
  }

  /** Call it after they have moved, with the pairs that were found before. */
  end({ positions }: Monsters, nearWalls: Pairs): void {
    const { starts, isPicked, radius } = this;
    const { ids, from, to } = this.room;
    let count = 0;
    for (let i = 0; i < nearWalls.count; i++) {
      const id = nearWalls.a(i);
      const x = 2 * id;
      const y = x + 1;
      // The normal points at the wall, and the depth is minus the gap from the monster's centre.
      const approach =
        (positions[x] - starts[x]) * nearWalls.normal(2 * i) +
        (positions[y] - starts[y]) * nearWalls.normal(2 * i + 1);
      if (isPicked[id] || approach + nearWalls.depth(i) + radius < 0) continue;
      isPicked[id] = 1;
      from[2 * count] = starts[x];
      from[2 * count + 1] = starts[y];
      to[2 * count] = positions[x];
      to[2 * count + 1] = positions[y];
      ids[count++] = id;
    }
    isPicked.fill(0);
    this.slides = this.first(count);
  }

  private first(count: number): Slides {
    const { ids, from, to } = this.room;
    return { ids: ids.subarray(0, count), from: from.subarray(0, 2 * count), to: to.subarray(0, 2 * count) };
  }
}
