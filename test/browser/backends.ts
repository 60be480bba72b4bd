import { load } from 'nearfield';

export const spatials = {
  simd: await load({ backend: 'simd' }),
  scalar: await load({ backend: 'scalar' }),
  js: await load({ backend: 'js' }),
};
