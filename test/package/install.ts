/** Packs the built checkout, and installs it in an app outside. */
import { cpSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../docs/manual.js';
import { createProject, run } from './commands.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** Holds all of the below, and is removed after the run. */
    scratch: string;
    /** A git repository of the work tree, uncommitted changes included. */
    repository: string;
    tarball: string;
    /** The files of ./app with the tarball installed. */
    app: string;
  }
}

async function copyWorkTree(repository: string) {
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...settings.flatMap((it) => ['-c', it]), 'commit', '--message', 'Work tree');
}

export default async function install(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'nearfield-')));
  const remove = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const repository = join(scratch, 'repository');
  const app = join(scratch, 'app');
  try {
    await copyWorkTree(repository);
    await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
    const tarball = join(scratch, readdirSync(scratch).filter((file) => file.endsWith('.tgz'))[0]);
    await createProject(app, tarball);
    cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });

    project.provide('scratch', scratch);
    project.provide('repository', repository);
    project.provide('tarball', tarball);
    project.provide('app', app);
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
