// Everything that `npm test` runs, with every case of each crossing, and the files that it leaves out.
import { defineConfig } from 'vitest/config';
import { nodeTests } from '../../vitest.config.js';

export default defineConfig({ test: nodeTests });
