/** What every part of the game agrees on. */

/** The world is a square from -EDGE to EDGE. */
export const EDGE = 2000;

/** In seconds. Slower frames slow the game down, so that a monster's move has a known limit. */
export const LONGEST_STEP = 1 / 30;

// Layers. No query sees an item on none, so a monster can die without leaving the index.
export const DEAD = 0;
export const ALIVE = 1;

export const BULLET_RADIUS = 3;
/** A bullet is spent after this many kills. */
export const PIERCE = 3;

export interface Vector {
  x: number;
  y: number;
}

/** In play these are the arrays of an index, and the game's only record of where monsters are and which are alive. */
export interface Monsters {
  readonly positions: Float32Array;
  readonly layers: Uint32Array;
}

/** A polygon's corners, each an x and a y. The first can see all the others, so it is drawn as a fan. */
export type Outline = number[][];

/** What stays the same from frame to frame. */
export interface Level {
  /** Where each monster starts, and roams around. */
  readonly homes: Float32Array;
  readonly monsterRadius: number;
  readonly walls: Outline[];
}

/** The monsters that head for a wall in this frame, and the move that each would like to make. */
export interface Slides {
  readonly ids: Uint32Array;
  readonly from: Float32Array;
  readonly to: Float32Array;
}

/** Each bullet's move in this frame. */
export interface Bullets {
  readonly from: Float32Array;
  readonly to: Float32Array;
  /** What it can hit: ALIVE, or 0 while it is not in flight. */
  readonly masks: Uint32Array;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function polar(radius: number, angle: number): Vector {
  return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
}

/** Like `Math.hypot`, which is slow and allocates. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
