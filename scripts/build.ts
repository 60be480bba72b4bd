// `npm run build` builds whatever is out of date. `npm run build -- simd` compiles only the kernels named.

import { build } from './build/all.js';
import { TARGETS } from './build/kernels.js';

const named = process.argv.slice(2);
const unknown = named.find((name) => !TARGETS.includes(name));
if (unknown) throw new Error(`there is no kernel '${unknown}': name some of ${TARGETS.join(', ')}`);
await build(named.length ? named : TARGETS);
