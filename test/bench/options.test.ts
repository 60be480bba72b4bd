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

it('runs the hard suite for a row that is one of its cases', () => {
  expect(parseOptions(['--row', 'pillars']).suites).toContain('hard');
});
