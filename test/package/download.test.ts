/** What a player's browser fetches. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { esbuildSplit, viteBuild, webpackBuild } from './bundlers.js';
import { answeredBy, copyApp, reportFromPage, type Request } from './reports.js';
import { serve, useChromium, type StaticSite } from './site.js';

const BACKENDS = ['simd', 'scalar', 'js'];
const BUDGET = 150_000;

const browser = useChromium();

describe.each([
  ['Vite', viteBuild],
  ['webpack', webpackBuild],
  ['esbuild', esbuildSplit],
])('minified by %s', (_, bundle) => {
  let folder: string;
  let site: StaticSite;
  const fetchedFor: Record<string, string[]> = {};

  async function filesFetched(request: Request, backend: string) {
    site.requests.length = 0;
    expect(await reportFromPage(browser(), site, request)).toEqual(answeredBy(backend));
    return site.requests.filter((path) => path !== '/').sort();
  }

  /** The files that this backend needs and no other does. */
  function ownFiles(backend: string) {
    const others = BACKENDS.filter((it) => it !== backend).flatMap((it) => fetchedFor[it]);
    return fetchedFor[backend].filter((path) => !others.includes(path));
  }

  beforeAll(async () => {
    const app = copyApp();
    folder = await bundle(app, 'main.js');
    cpSync(join(app, 'node_modules/nearfield/dist/simd.wasm'), join(folder, 'simd.wasm'));
    site = await serve(folder);
    for (const backend of BACKENDS) fetchedFor[backend] = await filesFetched({ backend }, backend);
  });
  afterAll(() => site?.close());

  test.each(BACKENDS)('%s is fetched only when it is used', (backend) => {
    expect(ownFiles(backend)).not.toEqual([]);
  });

  test('the default fetches no more than simd does', async () => {
    expect(await filesFetched({}, 'simd')).toEqual(fetchedFor.simd);
  });

  test('the code for threads is fetched only by those who ask for them', () => {
    const hasWorkers = (path: string) => readFileSync(join(folder, path), 'utf8').includes('new Worker(');
    const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((it) =>
      it.endsWith('.js'),
    );
    expect(scripts.filter(hasWorkers)).not.toEqual([]);
    expect(BACKENDS.flatMap((it) => fetchedFor[it]).filter(hasWorkers)).toEqual([]);
  });

  test('a hosted .wasm file is fetched in place of the embedded copy', async () => {
    const fetched = await filesFetched({ wasm: { simd: '/simd.wasm' } }, 'simd');
    expect(fetched).toContain('/simd.wasm');
    expect(BACKENDS.flatMap(ownFiles).filter((path) => fetched.includes(path))).toEqual([]);
  });

  test.for(BACKENDS)('%s with the bindings is within the budget, gzipped', async (backend, { annotate }) => {
    const sizes = fetchedFor[backend].map(
      (path) => gzipSync(readFileSync(join(folder, path)), { level: 9 }).length,
    );
    const bytes = sizes.reduce((sum, size) => sum + size);
    await annotate(`${bytes} bytes`);
    expect(bytes).toBeLessThanOrEqual(BUDGET);
  });
});
