/** Each bundler with its defaults: builds `entry` of an app and returns the folder to serve. */
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build, type BuildOptions } from 'esbuild';
import { expect } from 'vitest';
import webpack, { type Configuration, type Stats } from 'webpack';
import { runTool } from './commands.js';
import { writePage } from './site.js';

export async function viteBuild(app: string): Promise<string> {
  await runTool(app, 'vite', 'build');
  return join(app, 'dist');
}

export async function webpackBuild(app: string, entry: string): Promise<string> {
  const path = join(app, 'dist');
  const compile = promisify<Configuration, Stats | undefined>(webpack);
  const stats = await compile({ context: app, mode: 'production', entry: `./${entry}`, output: { path } });
  // It hints at any chunk over 244 KiB before compression, as each kernel is.
  const { errors, warnings } = stats!.toJson('errors-warnings');
  expect([...errors!, ...warnings!].filter(({ message }) => !/^asset size limit/.test(message))).toEqual([]);
  writePage(path, './main.js', 'text/javascript');
  return path;
}

export async function esbuildBuild(app: string, entry: string, options: BuildOptions): Promise<string> {
  const outdir = join(app, 'dist');
  // esbuild does not follow `new Worker`, so a worker is an entry of its own.
  const workers = { 'threaded.js': ['worker.js'], 'sharing-in-worker.js': ['sharing-worker.js'] };
  const entryPoints = [entry, ...(workers[entry] ?? [])];
  const { warnings } = await build({ absWorkingDir: app, entryPoints, bundle: true, outdir, ...options });
  expect(warnings).toEqual([]);
  writePage(outdir, `./${entry}`);
  return outdir;
}

export function esbuildSplit(app: string, entry: string): Promise<string> {
  return esbuildBuild(app, entry, { format: 'esm', splitting: true, minify: true });
}
