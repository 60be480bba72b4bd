import type { Backend } from 'nearfield';
import type { GameStructure, Queries } from '../queries.js';
import type { Bullets, Level, Monsters, Slides, Vector } from '../world.js';

/** The first message. `backend` is the one for the WebAssembly lane, and is `'js'` only where there is none. */
export interface Setup {
  backend: Backend;
  threads: number;
  structure: GameStructure;
  level: Level;
}

/** One frame of the game. */
export interface Question {
  monsters: Monsters;
  slides: Slides;
  bullets: Bullets;
  player: Vector;
  k: number;
  wantsCells: boolean;
}

/** `single` is `wasm` on one thread, and runs only where that has more. */
export type Lane = 'wasm' | 'single' | 'js' | 'grid';

/** In milliseconds. */
export type Times = Partial<Record<Lane, number>>;

export interface Answer {
  /** Handed back to be filled again. */
  monsters: Monsters;
  times: Times;
  /** How many the WebAssembly lane really has. */
  threads: number;
  /** One for each of nearfield's lanes. */
  digests: number[];
  /** The corners of each leaf: min x, min y, max x, max y. */
  cells?: Float32Array;
}

export function transferring(
  { positions, layers }: Monsters,
  cells?: Float32Array,
): StructuredSerializeOptions {
  return { transfer: [positions.buffer, layers.buffer, ...(cells ? [cells.buffer] : [])] };
}

/** A hash of every bit of a frame's answers. The pairs are in no set order, so only their number counts. */
export function digest({ moves, nearest, crowding, nearWalls, clearances, hits }: Queries): number {
  let hash = nearWalls.count;
  for (const array of [
    moves.positions,
    nearest.ids,
    nearest.distances,
    crowding.pushes,
    clearances,
    hits.ids,
    hits.distances,
  ]) {
    const words = new Int32Array(array.buffer, array.byteOffset, array.length);
    for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ words[i] ^ (hash >>> 15), 16777619);
  }
  return hash;
}
