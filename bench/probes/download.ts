/** Measures what a bundled game downloads. */
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { LoadOptions } from 'nearfield';
import { ROOT } from '../hosts/host.js';
import { runModule } from './run.js';

/** Each chunk starts with this line, so that a run shows which of them `load` asks for. */
const SIGN_IN = 'globalThis.fetched.push(import.meta.url);\n';

/** The bytes of the chunks that `load(options)` fetches. */
export async function downloadSize(options: LoadOptions): Promise<{ minified: number; gzipped: number }> {
  const outdir = await mkdtemp(join(tmpdir(), 'nearfield-download-'));
  try {
    await build({
      stdin: { contents: "export * from 'nearfield';", resolveDir: ROOT },
      outdir,
      outExtension: { '.js': '.mjs' },
      banner: { js: SIGN_IN.trimEnd() },
      bundle: true,
      splitting: true,
      minify: true,
      format: 'esm',
    });
    const fetched = await runModule<string[]>(`
      globalThis.fetched = [];
      const { load } = await import(${JSON.stringify(pathToFileURL(join(outdir, 'stdin.mjs')))});
      await load(${JSON.stringify(options)});
      console.log(JSON.stringify(fetched));
    `);
    const size = { minified: 0, gzipped: 0 };
    for (const url of fetched) {
      const chunk = (await readFile(new URL(url))).subarray(SIGN_IN.length);
      size.minified += chunk.length;
      size.gzipped += gzipSync(chunk, { level: 9 }).length;
    }
    return size;
  } finally {
    await rm(outdir, { recursive: true });
  }
}
