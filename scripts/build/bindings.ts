import { cp, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { internalNames } from './internal-names.js';
import { runTool } from './kernels.js';

/** The declarations that the entry point reaches. The rest are internal. */
const PUBLIC_TYPES = ['index.d.ts', 'load.d.ts', 'frustum.d.ts', 'results.d.ts', 'types'];

/**
 * Puts AssemblyScript's loader in a function, so that it is evaluated only when called for. An `import()`
 * would cost a request, and Rollup evaluates those at the start when it writes a single file.
 */
async function wrapLoader(): Promise<void> {
  await build({
    stdin: { contents: "export { instantiateSync } from '@assemblyscript/loader';", resolveDir: '.' },
    outfile: 'bindings/generated/loader.js',
    bundle: true,
    format: 'iife',
    globalName: 'loader',
    banner: { js: 'export default function evaluateLoader() {' },
    footer: { js: 'return loader;\n}' },
  });
  await writeFile(
    'bindings/generated/loader.d.ts',
    "export default function evaluateLoader(): Pick<typeof import('@assemblyscript/loader'), 'instantiateSync'>;\n",
  );
}

export async function buildBindings(): Promise<void> {
  await wrapLoader();
  await runTool('typescript/bin/tsc', '--project', 'bindings');
  for (const name of PUBLIC_TYPES)
    await cp(`build/types/bindings/${name}`, `dist/${name}`, { recursive: true });
  // Bundled, so that a plain <script type="module"> has no bare import to resolve.
  await build({
    entryPoints: ['bindings/index.ts'],
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    // The browsers that need the scalar and js backends parse nothing newer.
    target: 'es2020',
    // Fields become plain assignments. Defined through esbuild's helper, they would make objects slower.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
    mangleProps: await internalNames('dist'),
    chunkNames: '[name]-[hash]',
    banner: {
      js: '// nearfield, MIT. Includes @assemblyscript/loader, Apache-2.0, by the AssemblyScript Authors.',
    },
  });
}
