// Runs a step of the build only when the files that it reads or writes have changed since it last ran.

import { createHash } from 'node:crypto';
import { mkdir, readFile, readdir, stat, writeFile } from 'node:fs/promises';

const STAMPS = 'build/stamps';

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isDirectory()) return found ? [path] : [];
  const names = (await readdir(path)).sort();
  return (await Promise.all(names.map((name) => filesAt(`${path}/${name}`)))).flat();
}

/** A hash of the names and contents of files and folders, which is the same for either kind of line ending. */
export async function fingerprint(paths: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of (await Promise.all(paths.map(filesAt))).flat()) {
    hash.update(file).update((await readFile(file, 'latin1')).replaceAll('\r\n', '\n'), 'latin1');
  }
  return hash.digest('hex');
}

export interface Step {
  name: string;
  inputs: string[];
  outputs: string[];
  run(): Promise<void>;
}

export async function runIfStale({ name, inputs, outputs, run }: Step): Promise<void> {
  const stamp = `${STAMPS}/${name}`;
  // Taken first, so that an edit made while the step runs leaves it stale.
  const read = await fingerprint(inputs);
  const state = async (): Promise<string> => `${read} ${await fingerprint(outputs)}`;
  if ((await readFile(stamp, 'utf8').catch(() => '')) === (await state())) return;
  await run();
  await mkdir(STAMPS, { recursive: true });
  await writeFile(stamp, await state());
}
