/** Runs a probe in a fresh Node process. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from '../hosts/host.js';

/** Returns the JSON that it prints. */
export async function runNode<T>(...args: string[]): Promise<T> {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT });
  return JSON.parse(stdout);
}

/** Runs JavaScript as it is, with no TypeScript loader between it and what it imports. */
export function runModule<T>(source: string): Promise<T> {
  return runNode('--input-type=module', '--eval', source);
}
