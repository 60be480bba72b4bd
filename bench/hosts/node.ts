/** Runs trials in Node's worker threads. */
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { build, type Plugin } from 'esbuild';
import { runTrial, type Channel } from '../harness/stage.js';
import { checkouts, ENTRIES, entryOf, ROOT, type Host } from './host.js';
import { WorkerPool } from './worker-pool.js';

/**
 * Compiles the worker ahead of time, which spares each thread the TypeScript loader and the wrappers that it puts
 * around functions. Packages are left out, and so run exactly as published.
 */
async function compile(outdir: string, checkout: string): Promise<void> {
  const fromCheckout: Plugin = {
    name: 'from-checkout',
    setup: (build) =>
      build.onResolve({ filter: ENTRIES }, ({ path }) => ({
        path: pathToFileURL(entryOf(checkout, path)).href,
        external: true,
      })),
  };
  await build({
    entryPoints: [join(ROOT, 'bench/hosts/node-worker.ts')],
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    plugins: [fromCheckout],
  });
}

async function openWorker(script: string): Promise<Channel> {
  const worker = new Worker(script, { execArgv: [] });
  await once(worker, 'message');
  return {
    async ask(request) {
      worker.postMessage(request);
      return (await once(worker, 'message'))[0];
    },
    close: () => worker.terminate(),
  };
}

export async function openNode(against?: string): Promise<Host> {
  // Inside the package, so that the peers resolve.
  await mkdir(join(ROOT, 'build'), { recursive: true });
  const directory = await mkdtemp(join(ROOT, 'build', 'bench-'));
  for (const [name, checkout] of checkouts(against)) await compile(join(directory, name), checkout);
  const open = (other: boolean): Promise<Channel> =>
    openWorker(join(directory, other ? 'other' : 'own', 'node-worker.js'));
  const pool = new WorkerPool(() => open(false));
  return {
    name: 'node',
    version: process.versions.node,
    run: (trial) => runTrial(trial, trial.pace ? open : () => pool.open()),
    async close() {
      await pool.close();
      await rm(directory, { recursive: true, force: true });
    },
  };
}
