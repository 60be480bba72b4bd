import { cp, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type Plugin, build } from 'esbuild';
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

// The browsers that need the scalar and js backends parse nothing newer. Fields become plain assignments: defined through
// esbuild's helper, they would make objects slower.
const LANGUAGE = {
  target: 'es2020',
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
};

/** A worker is started from a string, which needs no help from a bundler or a server. */
async function embedWorker(): Promise<void> {
  const { outputFiles } = await build({
    ...LANGUAGE,
    entryPoints: ['bindings/threads/worker.ts'],
    write: false,
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'helper',
  });
  await writeFile(
    'bindings/generated/worker.ts',
    `export default ${JSON.stringify(outputFiles[0].text)} as string;\n`,
  );
}

/** The threads' chunk gets its own copy of the protocol. Sharing one would make a third chunk, which everyone must fetch. */
const copyProtocol: Plugin = {
  name: 'copy-protocol',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\.\/\.\.\/assembly\/protocol/ }, () => ({
      path: resolve('assembly/protocol.ts'),
      suffix: '?threads',
    }));
  },
};

export async function buildBindings(): Promise<void> {
  await wrapLoader();
  await embedWorker();
  await runTool('typescript/bin/tsc', '--project', 'bindings');
  for (const name of PUBLIC_TYPES)
    await cp(`build/types/bindings/${name}`, `dist/${name}`, { recursive: true });
  // Bundled, so that a plain <script type="module"> has no bare import to resolve.
  await build({
    ...LANGUAGE,
    entryPoints: ['bindings/index.ts'],
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    plugins: [copyProtocol],
    mangleProps: await internalNames('dist'),
    chunkNames: '[name]-[hash]',
    banner: {
      js: '// nearfield, MIT. Includes @assemblyscript/loader, Apache-2.0, by the AssemblyScript Authors.',
    },
  });
}
