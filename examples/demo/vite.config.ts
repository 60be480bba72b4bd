import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

// nearfield needs no configuration. These headers are for the chart: without them browsers round
// `performance.now()` to 0.1 ms or more, which is longer than many queries take.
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
