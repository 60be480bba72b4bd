/** The package as npm delivers it. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { PAGES, samplesOf, unprinted } from '../docs/manual.js';
import { createProject, run, runTool } from './commands.js';

const [scratch, tarball] = [inject('scratch'), inject('tarball')];

// For a git URL, npm installs the development tools and builds.
test.each([
  ['a tarball', tarball],
  ['a git URL', `git+${pathToFileURL(inject('repository'))}`],
])("installed from %s, it runs the README's example", { timeout: 600_000 }, async (source, spec) => {
  const project = join(scratch, source);
  await createProject(project, spec);

  const [example] = samplesOf('README.md');
  writeFileSync(join(project, 'example.ts'), example.code);
  await runTool(project, 'tsc', '--strict', '--module', 'nodenext', '--target', 'es2022', 'example.ts');
  const output = await run(project, process.execPath, 'example.js');
  expect(output).not.toBe('');
  expect(unprinted(example, output.split('\n'))).toEqual([]);
});

test('the tarball holds the build, the README, the manual, the changelog and the licence, and nothing else', async () => {
  const files = (await run(scratch, 'tar', '-tzf', tarball)).trim().replaceAll('package/', '').split('\n');
  expect(files.filter((file) => !/^dist\/.*\.(js|d\.ts|map)$/.test(file)).sort()).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'dist/scalar.wasm',
    'dist/simd.wasm',
    ...PAGES.filter((page) => page.startsWith('docs/')).sort(),
    'package.json',
  ]);
});

test('publint finds nothing', async () => {
  expect(await runTool(scratch, 'publint', '--strict', tarball)).toContain('All good!');
});

test('the types resolve for every ESM consumer', async () => {
  const notModules = ['--exclude-entrypoints', 'simd.wasm', 'scalar.wasm'];
  const output = await runTool(
    scratch,
    'attw',
    tarball,
    '--profile',
    'esm-only',
    '--no-definitely-typed',
    ...notModules,
  );
  // attw also succeeds for a package that has no types at all.
  expect(output).toMatch(/node16 \(from ESM\).*🟢/u);
});
