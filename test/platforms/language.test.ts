/** The shipped JavaScript stays within ES2020 and ASCII. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, tokenizer } from 'acorn';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../docs/manual.js';

const ES2020 = { ecmaVersion: 2020, sourceType: 'module' } as const;
const NOT_ASCII = /[^\0-\x7f]/;

const scripts = readdirSync(join(ROOT, 'dist')).filter((file) => file.endsWith('.js'));

describe.each(scripts)('%s', (file) => {
  const code = readFileSync(join(ROOT, 'dist', file), 'utf8');

  it('parses as ES2020', () => {
    expect(() => parse(code, ES2020)).not.toThrow();
  });

  it('has no #private member, which ES2020 can only imitate with a slow WeakMap', () => {
    expect(code.match(/__private\w+/)?.[0]).toBeUndefined();
  });

  // A page in a legacy encoding misreads anything else.
  it('is ASCII', () => {
    expect(code.split('\n').filter((line) => NOT_ASCII.test(line))).toEqual([]);
  });

  it('is still ASCII after a bundler has replaced its escapes with characters', () => {
    const tokens = [...tokenizer(code, { ...ES2020, ecmaVersion: 'latest' })];
    const texts = tokens.map(({ value }) => value).filter((value) => typeof value === 'string');
    expect(texts.filter((text) => NOT_ASCII.test(text))).toEqual([]);
  });
});

// esbuild lowers syntax, but leaves a call such as `array.at(-1)` as it is.
it('the bindings use no built-in newer than ES2020', () => {
  const { options } = ts.convertCompilerOptionsFromJson(
    { target: 'ES2022', module: 'NodeNext', lib: ['ES2020', 'DOM'], types: [], skipLibCheck: true },
    ROOT,
  );
  const entries = ['bindings/index.ts', 'bindings/built.d.ts', 'test/platforms/optional-globals.d.ts'].map(
    (it) => join(ROOT, it),
  );
  const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram(entries, options));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))).toBe('');
});
