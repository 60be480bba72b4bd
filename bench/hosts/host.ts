/** What the places that run trials, Node and the browsers, have in common. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Outcome, Trial } from '../harness/task.js';

export interface Host {
  name: string;
  version: string;
  run(trial: Trial): Promise<Outcome>;
  close(): Promise<void>;
}

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Matches the package's entry points. */
export const ENTRIES = /^nearfield(\/objects)?$/;

export function entryOf(checkout: string, specifier = 'nearfield'): string {
  return resolve(checkout, specifier === 'nearfield' ? 'dist/index.js' : 'dist/objects.js');
}

/** Each checkout gets its own copy of the worker's script, made in the same way, under this name. */
export function checkouts(against?: string): [name: string, directory: string][] {
  return Object.entries({ own: ROOT, ...(against && { other: against }) });
}
