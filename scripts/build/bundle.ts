// Bundles the bindings around the kernels, into dist/. A plain <script type="module"> then has no bare import to resolve.

import { copyFile, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type BuildOptions, type Plugin, build } from 'esbuild';
import { nameRelease } from './release.js';

const SHARED: BuildOptions = {
  bundle: true,
  // The browsers that need the scalar and js backends parse nothing newer.
  target: 'es2020',
  // Fields become plain assignments: defined through esbuild's helper, they would make objects slower.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
  // AssemblyScript's loader makes a decoder as it is evaluated, which throws in Jest's jsdom and in mini-game hosts. It is
  // for long strings, and the kernel has none.
  define: { TextDecoder: 'Object' },
};

/** A worker is started from a string, which needs no help from a bundler or a server. */
const worker = await build({
  ...SHARED,
  entryPoints: ['bindings/threads/worker.ts'],
  write: false,
  minifyWhitespace: true,
  globalName: 'helper',
});

const MODULE: BuildOptions = {
  ...SHARED,
  outdir: 'dist',
  format: 'esm',
  define: {
    ...SHARED.define,
    RELEASE: JSON.stringify(nameRelease()),
    WORKER_SCRIPT: JSON.stringify(worker.outputFiles[0].text),
  },
  banner: {
    js: '// nearfield, MIT. Includes @assemblyscript/loader and wasm-feature-detect, both Apache-2.0, and part of @noble/hashes, MIT.',
  },
};

/**
 * Embeds a kernel as hex. A server's compression sees the same bytes as the same text, which in base64 it does only a third of
 * the time, so this is a fifth less to download.
 */
function kernelsAsHex(decode: (text: string) => string): Plugin {
  return {
    name: 'kernels-as-hex',
    setup(chunk) {
      chunk.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
        contents: decode(JSON.stringify(await readFile(path, 'hex'))),
        resolveDir: '.',
      }));
    },
  };
}

const ANYWHERE = kernelsAsHex(
  (text) => `import { hexToBytes } from '@noble/hashes/utils.js'; export default hexToBytes(${text});`,
);
const IN_NODE = kernelsAsHex((text) => `export default new Uint8Array(Buffer.from(${text}, 'hex'));`);

/**
 * Bundles each `import()` by itself. esbuild's `splitting` would move the few lines that they share to further files, and
 * `load` would wait for each. So a chunk has its own copy of whatever it imports, and must share no state that way.
 */
function wholeChunks(forSimd: BuildOptions): Plugin {
  return {
    name: 'whole-chunks',
    setup(main) {
      main.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        const { metafile } = await build({
          ...MODULE,
          entryPoints: [join(resolveDir, path)],
          entryNames: '[name]-[hash]',
          plugins: [ANYWHERE],
          ...(path.endsWith('simd.wasm') && forSimd),
          metafile: true,
        });
        return { path: `./${basename(Object.keys(metafile.outputs)[0])}`, external: true };
      });
    },
  };
}

await build({ ...MODULE, entryPoints: { index: 'bindings/index.ts' }, plugins: [wholeChunks({})] });

// The same but for one chunk, which `Buffer` decodes. Node before 25 has no `Uint8Array.fromHex`, and
// decoding in JavaScript is a fifth of the time to the first answer.
await build({
  ...MODULE,
  entryPoints: { node: 'bindings/index.ts' },
  plugins: [wholeChunks({ plugins: [IN_NODE], entryNames: 'node-[name]-[hash]' })],
});

// It imports only types, so it serves with either of those.
await build({
  ...MODULE,
  entryPoints: { objects: 'objects/index.ts' },
  banner: { js: '// nearfield, MIT.' },
});

for (const file of ['simd.wasm', 'scalar.wasm']) await copyFile(`build/${file}`, `dist/${file}`);
