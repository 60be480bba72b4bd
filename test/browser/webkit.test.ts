/** Safari's engine gives Node's answers. Vitest cannot run inside WebKitGTK, so the scenes are bundled for it. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { openWebKit } from '../../scripts/webkit.js';
import { serve, writePage, type Site } from '../package/site.js';

const PAGE = `
  import { load } from 'nearfield';
  import { answersDigest } from '../conformance/suite.js';

  globalThis.answer = async (options) => {
    const spatial = await load(options);
    return { backend: spatial.backend, digest: answersDigest(spatial) };
  };`;

// The suite imports it, but not for the digest.
const withoutVitest: Plugin = {
  name: 'without-vitest',
  setup: (build) => build.onResolve({ filter: /^vitest$/ }, () => ({ external: true, sideEffects: false })),
};

let folder: string;
let site: Site;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'nearfield-webkit-'));
  await build({
    stdin: { contents: PAGE, resolveDir: import.meta.dirname },
    outfile: join(folder, 'page.js'),
    bundle: true,
    format: 'esm',
    define: { 'import.meta.env': JSON.stringify({ VITE_EVERY_CASE: process.env.VITE_EVERY_CASE }) },
    plugins: [withoutVitest],
  });
  writePage(folder, './page.js');
  site = await serve(folder);
});

afterAll(async () => {
  await site?.close();
  rmSync(folder, { recursive: true });
});

test.each([
  ['simd, the default,', {}, 'simd'],
  ['scalar', { backend: 'scalar' }, 'scalar'],
  ['js', { backend: 'js' }, 'js'],
])("%s gives Node's answers bit for bit", async (_, options, backend) => {
  const tab = await openWebKit();
  onTestFinished(tab.close);
  await tab.goto(site.url);
  const answer = await tab.evaluate(`answer(${JSON.stringify(options)})`);
  expect(answer).toEqual({ backend, digest: inject('nodeDigest') });
});
