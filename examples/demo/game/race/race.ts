import type { Game } from '../game.js';
import type { Monsters } from '../world.js';
import { digest, transferring, type Answer, type Question, type Setup } from './messages.js';

/** The worker rests this long between frames, which leaves the game its cores. */
const REST_MS = 60;

/** The first frames are not reported, as the engine is still compiling. */
const WARM_UP_FRAMES = 8;

/** One replayed frame. `unshared` is the time of the queries that are not replayed, as the game measured it. */
export type Report = Pick<Answer, 'times' | 'threads'> & Pick<Game, 'unshared'>;

/**
 * Replays some of the game's frames for the chart; a real game has no need of this. All who race do so in one worker, so they are
 * timed alike, and a slow one does not slow the game.
 */
export class Race {
  /** Whether every backend has given the game's own answers, once any frame has been replayed. */
  agrees: boolean | undefined;
  /** The leaves of the worker's index, where they have been asked for. */
  cells: Float32Array | undefined;
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  /** Absent while the worker has them, or is resting. */
  private monsters: Monsters | undefined;
  private expected = 0;
  private unshared = 0;
  private frames = 0;

  constructor(setup: Setup, onReport: (report: Report) => void) {
    const { length } = setup.level.homes;
    this.monsters = { positions: new Float32Array(length), layers: new Uint32Array(length / 2) };
    this.worker.postMessage(setup);
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      this.agrees = this.agrees !== false && data.digests.every((it) => it === this.expected);
      this.cells = data.cells ?? this.cells;
      const isWarm = ++this.frames > WARM_UP_FRAMES;
      if (isWarm) onReport({ times: data.times, threads: data.threads, unshared: this.unshared });
      setTimeout(() => (this.monsters = data.monsters), isWarm ? REST_MS : 0);
    };
  }

  /** Sends the frame that the game has just asked about, unless the worker is busy. */
  offer({ queries, strides, gun, player, unshared }: Game, k: number, wantsCells: boolean): void {
    const { monsters } = this;
    if (!monsters) return;
    this.monsters = undefined;
    monsters.positions.set(queries.monsters.positions);
    monsters.layers.set(queries.monsters.layers);
    this.expected = digest(queries);
    this.unshared = unshared;
    const { ids, from, to } = strides.slides;
    const question: Question = {
      monsters,
      // A view would be posted with the whole of its buffer.
      slides: { ids: ids.slice(), from: from.slice(), to: to.slice() },
      bullets: gun.bullets,
      player: { x: player.x, y: player.y },
      k,
      wantsCells,
    };
    this.worker.postMessage(question, transferring(monsters));
  }

  dispose(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}
