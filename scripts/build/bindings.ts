import { cp } from 'node:fs/promises';
import { build } from 'esbuild';
import { runTool } from './kernels.js';

/** The declarations that the entry point reaches. The rest are internal. */
const PUBLIC_TYPES = ['index.d.ts', 'load.d.ts', 'frustum.d.ts', 'results.d.ts', 'types'];

export async function buildBindings(): Promise<void> {
  // Bundled, so that a plain <script type="module"> has no bare import to resolve.
  await build({
    entryPoints: ['bindings/index.ts'],
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    chunkNames: '[name]-[hash]',
    banner: {
      js: '// nearfield, MIT. Includes @assemblyscript/loader, Apache-2.0, by the AssemblyScript Authors.',
    },
  });
  await runTool('typescript/bin/tsc', '--project', 'bindings');
  for (const name of PUBLIC_TYPES)
    await cp(`build/types/bindings/${name}`, `dist/${name}`, { recursive: true });
}
