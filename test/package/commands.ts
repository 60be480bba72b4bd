/** Runs programs as a user would from a terminal. */
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../docs/manual.js';

// Tools would take what npm, git and vitest set for this process as the user's own settings.
const INHERITED = /^(npm_|WIREIT_|GIT_(DIR|INDEX_FILE|WORK_TREE)$|NODE_ENV$|NODE_PATH$|VITEST|FORCE_COLOR$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));

/** Resolves to the program's output, or rejects with it. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout;
  } catch (cause) {
    const { message, stdout } = cause as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`, { cause });
  }
}

/** Runs one of the checkout's development tools in another folder. */
export function runTool(cwd: string, tool: string, ...args: string[]): Promise<string> {
  return run(cwd, join(ROOT, 'node_modules', '.bin', tool), ...args);
}

/** Makes a new project whose one dependency is `spec`. */
export async function createProject(folder: string, spec: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'game', private: true, type: 'module' }),
  );
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', spec);
}
