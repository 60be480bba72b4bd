import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', 'test/package/**'],
    // No test depends on a clock: this only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Test the package as Node loads it, not as Vite would rewrite it.
    server: { deps: { external: [/\/dist\//] } },
  },
});
