import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

// nearfield needs no configuration, but browsers allow threads only under these headers. Without them they also round
// `performance.now()` to 0.1 ms or more, which would blur the chart.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const pages = ['index.html', 'three.html'].map((page) => fileURLToPath(new URL(page, import.meta.url)));

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  worker: { format: 'es' }, // so that the chart's worker, too, downloads only the backend it uses
  build: {
    rolldownOptions: { input: pages },
    chunkSizeWarningLimit: 700, // three.js alone is over the default
  },
});
