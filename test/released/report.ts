// What a released program is given, and how it reports what it saw.
import type * as nearfield from 'nearfield';

export interface Host {
  /** Passed in rather than imported, so that a program runs on its own release as well as on this checkout. */
  library: typeof nearfield;
  backend: nearfield.Backend;
  wasm: Record<'simd' | 'scalar', { url: URL; bytes: Uint8Array<ArrayBuffer> }>;
}

export interface Report {
  /** A value that the manual fixes. A step may be reported many times, and must have the same value each time. */
  answer(step: string, value: unknown, variant?: string): void;
  /** A promised property of a value that is otherwise free to change. */
  check(step: string, holds: boolean, variant?: string): void;
  /** A value that is free to change, but must be the same on every backend. */
  sameOnEveryBackend(step: string, value: unknown, variant?: string): void;
}

export type Program = (host: Host, report: Report) => Promise<void>;
