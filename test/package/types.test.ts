/** The installed declarations, as a user's compiler and editor see them. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../docs/manual.js';
import { copyApp } from './reports.js';

const app = copyApp();
cpSync(join(import.meta.dirname, 'types'), app, { recursive: true });

const BROWSER = { module: 'ESNext', moduleResolution: 'Bundler', lib: ['ES2022', 'DOM'] };

function compile(settings: object, file = 'narrowing.ts') {
  const json = { strict: true, target: 'ES2022', types: [], skipDefaultLibCheck: true, ...settings };
  const { options, errors } = ts.convertCompilerOptionsFromJson(json, app);
  expect(errors).toEqual([]);
  return ts.createProgram([join(app, file)], options);
}

test.each([
  ['a browser game', BROWSER],
  ['a worker', { ...BROWSER, lib: ['ES2022', 'WebWorker'] }],
  [
    'the strictest settings',
    { ...BROWSER, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true },
  ],
  [
    'a server with no DOM types',
    { module: 'NodeNext', lib: ['ES2022'], types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] },
  ],
])('options narrow the types in %s', (_, settings) => {
  const diagnostics = ts.getPreEmitDiagnostics(compile(settings));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))).toBe('');
});

test.each([
  ['the arrays can be sent, and put in a Blob', BROWSER, 'browser.ts'],
  ['CommonJS has the types too', { module: 'NodeNext', lib: ['ES2022'] }, 'required.cts'],
])('%s', (_, settings, file) => {
  const diagnostics = ts.getPreEmitDiagnostics(compile(settings, file));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({}))).toBe('');
});

test('every exported value, and every member of an index, has a doc comment', () => {
  const program = compile(BROWSER);
  const checker = program.getTypeChecker();
  const exportsOf = (file: string) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(join(app, file))!)!);

  const values = exportsOf('node_modules/nearfield/dist/types/bindings/index.d.ts')
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .filter((symbol) => symbol.flags & ts.SymbolFlags.Value);
  const members = exportsOf('narrowing.ts').flatMap((index) =>
    checker.getTypeOfSymbol(index).getProperties(),
  );
  const symbols = [...values, ...members];

  expect(symbols.map(({ name }) => name)).toEqual(expect.arrayContaining(['load', 'nearest', 'radii']));
  const bare = symbols.filter((symbol) => symbol.getDocumentationComment(checker).length === 0);
  expect([...new Set(bare.map(({ name }) => name))]).toEqual([]);
});
