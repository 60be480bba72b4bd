import { readFileSync } from 'node:fs';
import { load } from 'nearfield';

function loadChecked(backend: 'simd' | 'scalar') {
  const bytes = readFileSync(new URL(`../../build/checked-${backend}.wasm`, import.meta.url));
  return load({ backend, wasm: { [backend]: bytes } });
}

/** The three backends as they ship. */
export const released = {
  simd: await load({ backend: 'simd' }),
  scalar: await load({ backend: 'scalar' }),
  js: await load({ backend: 'js' }),
};

/** The builds with assertions, on which `stats()` validates every invariant of the structure. */
export const checked = {
  'checked simd': await loadChecked('simd'),
  'checked scalar': await loadChecked('scalar'),
};

export const everyBuild = { ...released, ...checked };
