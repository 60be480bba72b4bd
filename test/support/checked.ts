import { readFileSync } from 'node:fs';
import { load } from 'nearfield';

/** Loads a build with assertions: `checked`, or `tiny`, whose internal limits are tiny as well. */
export function loadChecked(kind: 'checked' | 'tiny', backend: 'simd' | 'scalar') {
  const bytes = readFileSync(new URL(`../../build/${kind}-${backend}.wasm`, import.meta.url));
  return load({ backend, wasm: { [backend]: bytes } });
}
