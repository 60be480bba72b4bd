// `npm test`: a share of each large crossing. `npm run test:exhaustive` runs every case.
import { defineConfig } from 'vitest/config';

/** These take seconds a case: they start processes, run the type checker, or play the benchmark's full scenes. */
const EXHAUSTIVE_ONLY = [
  'test/memory/{garbage,leaks,limits}.test.ts',
  'test/docs/samples.test.ts',
  'test/platforms/language.test.ts',
  'test/bench/stage.test.ts',
];

/** The settings that both runs share. */
export const nodeTests = {
  root: import.meta.dirname,
  include: ['test/**/*.test.ts'],
  exclude: ['test/browser/**', 'test/package/**'],
  // The default leaves a core idle, which on two cores doubles the time.
  maxWorkers: '100%',
  // Files share a process, so that the kernels are compiled and warmed up once. A test must restore any global it changes.
  isolate: false,
  // No test depends on a clock: this only ends a hang.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Test the package as Node loads it, not as Vite would rewrite it.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    ...nodeTests,
    exclude: [...nodeTests.exclude, ...EXHAUSTIVE_ONLY],
    env: { NEARFIELD_QUICK_TESTS: 'true' },
  },
});
