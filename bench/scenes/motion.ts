/**
 * How 2D items move. `bounce` and `orbit` carry an item up to 1 along each axis a frame and keep the scene's
 * distribution for ever, so a contender that gets through more frames does not get an easier or harder scene.
 */
import type { Movers } from '../games/survivors.js';
import { floats, type Random } from './random.js';

export const SIDE = 1000;

/** Straight lines, reflected at the walls. */
interface Bounce {
  kind: 'bounce';
  velocities: Float32Array;
  side: number;
}

/** Circles: the pivot's x and y, then the cosine and sine of a frame's turn, for each item. */
interface Orbit {
  kind: 'orbit';
  circles: Float32Array;
}

/** Recorded frames, played forward and backward in turn so that nothing jumps. */
interface Replay {
  kind: 'replay';
  frames: Movers[];
}

export type Motion = Bounce | Orbit | Replay;

export function bounce(count: number, random: Random): Bounce {
  return { kind: 'bounce', velocities: floats(2 * count, () => random.between(-1, 1)), side: SIDE };
}

export function orbit(positions: Float32Array, pivots: Float32Array, random: Random): Orbit {
  const circles = new Float32Array(2 * positions.length);
  for (let i = 0; i < positions.length; i += 2) {
    const radius = Math.hypot(positions[i] - pivots[i], positions[i + 1] - pivots[i + 1]);
    const halfChord = random.between(-0.5, 0.5);
    const turn = 2 * Math.asin(halfChord / Math.max(radius, 0.5));
    circles.set([pivots[i], pivots[i + 1], Math.cos(turn), Math.sin(turn)], 2 * i);
  }
  return { kind: 'orbit', circles };
}

/** Moves items `from` up to `to` by one frame. */
export function travel(motion: Bounce | Orbit, positions: Float32Array, from: number, to: number): void {
  if (motion.kind === 'bounce') {
    const { velocities, side } = motion;
    for (let i = 2 * from; i < 2 * to; i++) {
      const next = positions[i] + velocities[i];
      if (next < 0 || next > side) velocities[i] = -velocities[i];
      positions[i] += velocities[i];
    }
    return;
  }
  const { circles } = motion;
  for (let i = 2 * from; i < 2 * to; i += 2) {
    const x = positions[i] - circles[2 * i];
    const y = positions[i + 1] - circles[2 * i + 1];
    const cos = circles[2 * i + 2];
    const sin = circles[2 * i + 3];
    positions[i] = circles[2 * i] + x * cos - y * sin;
    positions[i + 1] = circles[2 * i + 1] + x * sin + y * cos;
  }
}
