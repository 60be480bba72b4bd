/** Compiles every sample in the manual and runs those for Node. The package tests run the browser ones. */
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { PAGES, ROOT, samplesOf, unprinted } from './manual.js';

// `import` would first scan the whole compiler for its exports.
const ts = createRequire(import.meta.url)('typescript');

// Inside the package, so that samples import 'nearfield' and the dev dependencies by name.
const FOLDER = join(ROOT, 'build', 'samples');
const TIMEOUT = 120_000;

const COMPILER_OPTIONS = {
  strict: true,
  target: 'ES2022',
  lib: ['ES2023', 'ESNext.Disposable', 'DOM', 'DOM.Iterable'],
  module: 'ESNext',
  moduleResolution: 'Bundler',
  moduleDetection: 'force',
  types: ['node', 'vite/client'],
  skipLibCheck: true,
};

const samples = PAGES.flatMap(samplesOf).map((sample) => ({ ...sample, path: join(FOLDER, sample.file) }));
const host = ts.createCompilerHost({});
let program;

beforeAll(() => {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const { path, code } of samples) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ROOT);
  const paths = samples.map(({ path }) => path);
  program = ts.createProgram(paths, options);
}, TIMEOUT);

describe.each(samples.map((sample) => [sample.place, sample] as const))(
  '%s',
  { timeout: TIMEOUT },
  (_, sample) => {
    test('compiles', () => {
      const diagnostics = ts.getPreEmitDiagnostics(program, program.getSourceFile(sample.path));
      expect(ts.formatDiagnostics(diagnostics, host)).toBe('');
    });

    if (sample.browser) return;

    test('runs and prints what it says', async () => {
      // Emitted by the compiler that is already loaded: starting tsx takes longer than most samples do.
      const script = sample.path.replace(/\.ts$/, '.js');
      program.emit(program.getSourceFile(sample.path));
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [script], {
        cwd: ROOT,
        env: { ...process.env, FORCE_COLOR: undefined },
        timeout: TIMEOUT,
      });
      expect(stderr).toBe('');
      expect(unprinted(sample, stdout.split('\n')), `it printed:\n${stdout}`).toEqual([]);
    });
  },
);
