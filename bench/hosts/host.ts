import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Outcome, Trial } from '../harness/task.js';

/** Somewhere to run trials: Node or a browser. */
export interface Host {
  name: string;
  version: string;
  run(trial: Trial): Promise<Outcome>;
  close(): Promise<void>;
}

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A new directory inside the package, from which `nearfield` and the peers resolve. */
export async function scratchDirectory(): Promise<string> {
  await mkdir(join(ROOT, 'build'), { recursive: true });
  return mkdtemp(join(ROOT, 'build', 'bench-'));
}

export async function inScratchDirectory<T>(use: (directory: string) => Promise<T>): Promise<T> {
  const directory = await scratchDirectory();
  return use(directory).finally(() => rm(directory, { recursive: true, force: true }));
}
