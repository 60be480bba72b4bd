// Builds all three backends from the one kernel source, then the bindings around them.

import { rm } from 'node:fs/promises';
import { buildBindings } from './build/bindings.js';
import { buildKernels } from './build/kernels.js';

await rm('dist', { recursive: true, force: true });
await buildKernels();
await buildBindings();
