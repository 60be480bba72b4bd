import { expect, it } from 'vitest';
import { parseOptions } from '../../bench/options.js';

it('takes lists by commas and by repeating a flag', () => {
  const options = parseOptions(['--row', 'closest,knn10', '--backend', 'js', '--backend', 'simd']);
  expect(options).toMatchObject({ rows: ['knn10', 'closest'], backends: ['simd', 'js'], suites: ['speed'] });
});

it('refuses a name that it does not know, rather than measure nothing', () => {
  expect(() => parseOptions(['--row', 'knn11'])).toThrow(/--row is "knn11"; it takes frame, /);
});

it('refuses to compare with a checkout that is not built', () => {
  expect(() => parseOptions(['--against', 'docs'])).toThrow(/"docs", which has no dist\/index.js/);
});

it.each([
  ['--check --quick', /does not go with --quick/],
  ['--check --out results', /does not go with --out/],
  ['--check --suite wasm', /does not go with --check/],
  ['--suite wasm --backend scalar', /does not go with --backend/],
  ['--against . --suite threads', /it takes speed, hard, saving, all/],
  ['--against . --baseline results.json', /does not go with --baseline/],
  ['--against . --trials 0', /whole number above 0/],
  ['--trials 2', /needs --against/],
])('refuses %s, rather than ignore a flag', (line, message) => {
  expect(() => parseOptions(line.split(' '))).toThrow(message);
});

it('checks every suite but the one that judges a time', () => {
  const { suites } = parseOptions(['--check']);
  expect(suites).toEqual(expect.arrayContaining(['speed', 'structures', 'hard', 'threads', 'saving']));
  expect(suites).not.toContain('wasm');
});

it('runs the hard suite for a row that is one of its cases', () => {
  expect(parseOptions(['--row', 'pillars']).suites).toContain('hard');
});
