import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { Stage, type Channel } from '../harness/stage.js';
import { ROOT, scratchDirectory, type Host } from './host.js';

/**
 * Compiles a script ahead of time, which spares each thread the TypeScript loader and the wrappers that it puts
 * around functions. Packages are left out, and so run exactly as published.
 */
export async function compileForNode(script: string, outdir: string): Promise<string> {
  await build({
    entryPoints: { entry: join(ROOT, script) },
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return join(outdir, 'entry.js');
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

export async function openNode(): Promise<Host> {
  const directory = await scratchDirectory();
  const script = await compileForNode('bench/hosts/node-worker.ts', directory);
  const stage = new Stage(() => openWorker(script));
  return {
    name: 'node',
    version: process.versions.node,
    run: (trial) => stage.run(trial),
    async close() {
      await stage.clear();
      await rm(directory, { recursive: true, force: true });
    },
  };
}
