import type { Backend } from 'nearfield';
import type { Radar, Structure2D } from '../radar.js';
import type { Items, Vector } from '../world.js';
import { digest, transferring, type Answer, type Question } from './messages.js';

/**
 * Repeats the game's scans on another backend, for the chart; a real game has no need of this.
 * It runs in a worker and skips frames while it is busy, so a slow backend does not slow the game.
 */
export class Rival {
  /** How long its last scan took, once there has been one. */
  milliseconds: number | undefined;
  /** Whether every answer so far has been the same on both backends. */
  agrees = true;
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  /** Absent while the worker has them. */
  private items: Items | undefined;
  private expected = 0;

  constructor(
    readonly backend: Backend,
    private readonly structure: Structure2D,
    capacity: number,
  ) {
    this.items = { positions: new Float32Array(2 * capacity), layers: new Uint32Array(capacity) };
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      this.items = data.items;
      this.milliseconds = data.milliseconds;
      this.agrees &&= data.digest === this.expected;
    };
  }

  repeat(radar: Radar, { x, y }: Vector, k: number): void {
    const { backend, structure, items } = this;
    if (!items) return;
    items.positions.set(radar.index.positions);
    items.layers.set(radar.index.layers);
    this.expected = digest(radar);
    this.items = undefined;
    const question: Question = { backend, structure, items, player: { x, y }, k };
    this.worker.postMessage(question, transferring(items));
  }

  dispose(): void {
    this.worker.terminate();
  }
}
