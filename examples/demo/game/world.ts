/** What every part of the game agrees on. */

/** The world is a square from -EDGE to EDGE. */
export const EDGE = 2000;

// Monsters and bullets share one index, and its layers tell them apart. No query sees an item on no layer.
export const DEAD = 0;
export const MONSTER = 1 << 0;
export const BULLET = 1 << 1;

export interface Vector {
  x: number;
  y: number;
}

/** The arrays of an index. They are the game's only record of where things are and what is alive. */
export interface Items {
  readonly positions: Float32Array;
  readonly layers: Uint32Array;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Like `Math.hypot`, which is slow and allocates. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
