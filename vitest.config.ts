// The tests that run in Node.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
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
  },
});
