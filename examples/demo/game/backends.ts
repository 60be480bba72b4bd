import { load, type Backend, type Spatial } from 'nearfield';
import { wasm } from '../shared/wasm.js';

const FASTEST_FIRST: Backend[] = ['simd', 'scalar', 'js'];

/** Every backend that runs here, fastest first, to compare them. A game needs only the first line. */
export async function loadBackends(): Promise<Spatial[]> {
  const fastest = await load({ wasm });
  const slower = FASTEST_FIRST.slice(FASTEST_FIRST.indexOf(fastest.backend) + 1);
  return [fastest, ...(await Promise.all(slower.map((backend) => load({ backend, wasm }))))];
}
