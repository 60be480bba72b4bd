/** Measures what a bundled game downloads. */
import { basename, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Backend } from 'nearfield';
import { ROOT } from '../hosts/host.js';

/** The gzipped bytes that a bundled game fetches to run on one backend. */
export async function downloadSize(backend: Backend): Promise<{ bindings: number; kernel: number }> {
  const { metafile, outputFiles } = await build({
    stdin: { contents: "export * from 'nearfield';", resolveDir: ROOT },
    absWorkingDir: ROOT,
    outdir: 'unwritten',
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
  });
  const withImports = (chunk: string): string[] => [
    chunk,
    ...metafile.outputs[chunk].imports.flatMap(({ kind, path }) =>
      kind === 'import-statement' ? withImports(path) : [],
    ),
  ];
  const chunksOf = (prefix: string): Set<string> => {
    const entry = Object.keys(metafile.outputs).find((path) => basename(path).startsWith(prefix));
    if (!entry) throw new Error(`The bundle has no chunk named ${prefix}`);
    return new Set(withImports(entry));
  };
  const gzipped = (chunks: string[]): number =>
    outputFiles
      .filter((file) => chunks.some((chunk) => resolve(ROOT, chunk) === file.path))
      .reduce((sum, file) => sum + gzipSync(file.contents, { level: 9 }).length, 0);

  const bindings = new Set([...chunksOf('stdin'), ...(backend === 'js' ? [] : chunksOf('webassembly'))]);
  const kernel = [...chunksOf(backend)].filter((chunk) => !bindings.has(chunk));
  return { bindings: gzipped([...bindings]), kernel: gzipped(kernel) };
}
