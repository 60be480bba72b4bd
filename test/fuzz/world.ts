import type { Spatial } from 'nearfield';
import type { Model } from './model.js';
import { OPERATIONS } from './operations.js';
import { Session } from './session.js';
import { Transcript } from './transcript.js';

/** The indexes of one history, by name. On each build they are neighbours in memory. */
export class World {
  readonly transcript = new Transcript();
  readonly models = new Map<string, Model>();
  private readonly disposedArrays = [];
  private readonly sessions = new Map<string, Session>();

  constructor(private readonly builds: Record<string, Spatial>) {}

  /** Takes the place of any index with that name. */
  open(name: string, { fill, ...setup }) {
    if (this.sessions.has(name)) this.close(name);
    const session = new Session(this.builds, setup, this.transcript, name, this.disposedArrays);
    this.sessions.set(name, session);
    this.models.set(name, session.model);
    if (fill) this.play(name, fill);
  }

  play(name: string, { operation, ...step }) {
    this.sessions.get(name).play(OPERATIONS[operation], step);
  }

  /** With a last look, since a neighbour may have written over the index after its own last step. */
  close(name: string) {
    const session = this.sessions.get(name);
    for (const operation of ['nearest', 'membership'])
      this.play(name, { operation, seed: session.model.capacity });
    session.dispose();
    this.sessions.delete(name);
    this.models.delete(name);
  }

  /** Frees what a failure left open, or shrinking would fill the memories that histories share. */
  abandon() {
    const { length } = this.transcript.lines;
    for (const session of this.sessions.values()) {
      try {
        session.dispose();
      } catch {
        // The failure that led here is the one to report.
      }
    }
    this.transcript.lines.length = length;
  }
}
