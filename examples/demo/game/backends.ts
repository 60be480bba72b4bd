import { load, type Backend, type Spatial } from 'nearfield';
import { wasm } from '../shared/wasm.js';

const FASTEST_FIRST: Backend[] = ['simd', 'scalar', 'js'];

/** A game needs only `load({ threads: 'auto' })`. This one lets you choose, to compare. */
export function loadBackend(backend: Backend | 'auto', threads = 1): Promise<Spatial> {
  return load({ backend, threads, wasm });
}

/** Every backend that runs here, given the fastest that does. */
export function backendsFrom(fastest: Backend): Backend[] {
  return FASTEST_FIRST.slice(FASTEST_FIRST.indexOf(fastest));
}
