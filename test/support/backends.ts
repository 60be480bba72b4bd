import { load } from 'nearfield';
import { loadChecked } from './checked.js';

/** The three backends as they ship. */
export const released = {
  simd: await load({ backend: 'simd' }),
  scalar: await load({ backend: 'scalar' }),
  js: await load({ backend: 'js' }),
};

/** The builds with assertions, on which `stats()` validates every invariant of the structure. */
export const checked = {
  'checked simd': await loadChecked('checked', 'simd'),
  'checked scalar': await loadChecked('checked', 'scalar'),
};

export const everyBuild = { ...released, ...checked };
