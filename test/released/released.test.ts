// Holds this checkout to what each release answered. See README.md.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { answersPath, BACKENDS, faultsOf, programPath, run } from './run.js';

// `import` would first scan the whole compiler for its exports.
const ts = createRequire(import.meta.url)('typescript');

const ROOT = join(import.meta.dirname, '../..');
const RELEASES = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

const COMPILER_OPTIONS = {
  strict: true,
  target: 'ES2022',
  lib: ['ES2023', 'WebWorker'],
  module: 'NodeNext',
  types: [],
  skipLibCheck: true,
};

describe.each(RELEASES)('a program written against %s', (release) => {
  const recorded = JSON.parse(readFileSync(answersPath(release), 'utf8'));
  const reports = {};

  beforeAll(async () => {
    for (const backend of BACKENDS) reports[backend] = await run(release, ROOT, backend);
  });

  it.each(BACKENDS)('gets the answers of that release on %s', (backend) => {
    expect(faultsOf(reports[backend], recorded)).toEqual([]);
  });

  it.each(BACKENDS.slice(1))('gets unsorted answers on %s in the order that simd gives', (backend) => {
    expect(reports[backend].sameOnEveryBackend).toEqual(reports.simd.sameOnEveryBackend);
  });

  it('names each step that differs from its record, or is never reached', () => {
    const { step, label, summary } = reports.simd.answers[0];
    const faults = faultsOf(reports.simd, { ...recorded, [step]: 'this', 'a lost step': 'that' });
    expect(faults).toContain(`${label}: ${summary}, not this`);
    expect(faults).toContain('a lost step: never reached');
  });

  it('still type-checks', () => {
    const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ROOT);
    const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([programPath(release)], options));
    expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))).toBe('');
  });
});
