import type { Backend } from 'nearfield';
import type { Radar, Structure2D } from '../radar.js';
import type { Items, Vector } from '../world.js';

export interface Question {
  backend: Backend;
  structure: Structure2D;
  items: Items;
  player: Vector;
  k: number;
}

export interface Answer {
  /** Handed back to be filled again. */
  items: Items;
  milliseconds: number;
  digest: number;
}

export function transferring({ positions, layers }: Items): StructuredSerializeOptions {
  return { transfer: [positions.buffer, layers.buffer] };
}

const distance = new Float32Array(1);
const distanceBits = new Int32Array(distance.buffer);

function mix(hash: number, word: number): number {
  return Math.imul(hash ^ word, 16777619);
}

/** A hash of every bit of the last scan's answers. */
export function digest({ nearest, impacts }: Radar): number {
  let hash = mix(nearest.count, impacts.count);
  for (let i = 0; i < nearest.count; i++) {
    distance[0] = nearest.distance(i);
    hash = mix(mix(hash, nearest.id(i)), distanceBits[0]);
  }
  for (let i = 0; i < impacts.count; i++) hash = mix(mix(hash, impacts.a(i)), impacts.b(i));
  return hash;
}
