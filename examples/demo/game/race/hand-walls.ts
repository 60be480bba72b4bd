import { EDGE, clamp, length, type Level, type Monsters, type Slides } from '../world.js';
import type { Cells } from './cells.js';

const CELL = 32;
const SIDE = Math.ceil((2 * EDGE) / CELL);

const lineAt = (coordinate: number): number => clamp(((coordinate + EDGE) / CELL) | 0, 0, SIDE - 1);

/** The hand-written grid's walls: the polygons' sides, listed in a grid of their own. */
export class HandWalls {
  /** For each monster near a side: its id, the gap, and the direction to the side. */
  readonly near: Float32Array;
  nearCount = 0;
  /** For each side: where it starts, and the way to its end. */
  private readonly sides: Float32Array;
  /** By cell, the places in `sides` of those that a monster there could touch. */
  private readonly lists: number[][] = Array.from({ length: SIDE ** 2 }, () => []);
  private readonly radius: number;
  /** Set by `gapTo`: from its point to the nearest of the side. */
  private readonly way = new Float64Array(2);

  constructor({ walls, homes, monsterRadius: radius }: Level) {
    this.radius = radius;
    this.near = new Float32Array(8 * homes.length);
    const sides = walls.flatMap((outline) =>
      outline.map(([x, y], i) => {
        const [nextX, nextY] = outline[(i + 1) % outline.length];
        return [x, y, nextX - x, nextY - y];
      }),
    );
    this.sides = Float32Array.from(sides.flat());
    sides.forEach(([x, y, dx, dy], i) => {
      const [left, right] = [Math.min(x, x + dx) - radius, Math.max(x, x + dx) + radius].map(lineAt);
      const [low, high] = [Math.min(y, y + dy) - radius, Math.max(y, y + dy) + radius].map(lineAt);
      for (let row = low; row <= high; row++)
        for (let column = left; column <= right; column++) this.lists[row * SIDE + column].push(4 * i);
    });
  }

  /** The usual shortcut: move less than a radius at a time, and push out of whatever that overlaps. */
  slide({ ids, from, to }: Slides, { positions }: Monsters): void {
    const { radius, way } = this;
    for (let i = 0; i < ids.length; i++) {
      let x = from[2 * i];
      let y = from[2 * i + 1];
      const dx = to[2 * i] - x;
      const dy = to[2 * i + 1] - y;
      const parts = Math.ceil(length(dx, dy) / (0.7 * radius));
      for (let part = 0; part < parts; part++) {
        x += dx / parts;
        y += dy / parts;
        for (const side of this.lists[lineAt(y) * SIDE + lineAt(x)]) {
          const gap = this.gapTo(side, x, y);
          if (gap >= radius) continue;
          x -= way[0] * (radius / gap - 1);
          y -= way[1] * (radius / gap - 1);
        }
      }
      positions[2 * ids[i]] = x;
      positions[2 * ids[i] + 1] = y;
    }
  }

  findNear(cells: Cells, distance: number): void {
    const { sides, near, way } = this;
    const { ids, points, found } = cells;
    let at = 0;
    for (let side = 0; side < sides.length; side += 4) {
      const halfX = sides[side + 2] / 2;
      const halfY = sides[side + 3] / 2;
      const x = sides[side] + halfX;
      const y = sides[side + 1] + halfY;
      const count = cells.search(x, y, Math.abs(halfX) + distance, Math.abs(halfY) + distance);
      for (let i = 0; i < count; i++) {
        const gap = this.gapTo(side, points[2 * found[i]], points[2 * found[i] + 1]);
        if (gap > distance) continue;
        near[at++] = ids[found[i]];
        near[at++] = gap;
        near[at++] = way[0] / gap;
        near[at++] = way[1] / gap;
      }
    }
    this.nearCount = at / 4;
  }

  /** How far a bullet flies before it meets a side, or `Infinity`. */
  firstHit(x: number, y: number, moveX: number, moveY: number): number {
    const { sides } = this;
    let first = Infinity;
    for (let row = lineAt(Math.min(y, y + moveY)); row <= lineAt(Math.max(y, y + moveY)); row++) {
      for (let column = lineAt(Math.min(x, x + moveX)); column <= lineAt(Math.max(x, x + moveX)); column++) {
        for (const side of this.lists[row * SIDE + column]) {
          const dx = sides[side] - x;
          const dy = sides[side + 1] - y;
          const cross = moveX * sides[side + 3] - moveY * sides[side + 2];
          const ofMove = (dx * sides[side + 3] - dy * sides[side + 2]) / cross;
          const ofSide = (dx * moveY - dy * moveX) / cross;
          if (ofMove >= 0 && ofMove <= 1 && ofSide >= 0 && ofSide <= 1) first = Math.min(first, ofMove);
        }
      }
    }
    return first * length(moveX, moveY);
  }

  private gapTo(side: number, x: number, y: number): number {
    const { sides, way } = this;
    const dx = sides[side + 2];
    const dy = sides[side + 3];
    const along = clamp(((x - sides[side]) * dx + (y - sides[side + 1]) * dy) / (dx * dx + dy * dy), 0, 1);
    way[0] = sides[side] + along * dx - x;
    way[1] = sides[side + 1] + along * dy - y;
    return length(way[0], way[1]);
  }
}
