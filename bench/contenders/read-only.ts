import type { World } from '../harness/world.js';
import type { Player } from './player.js';

const PAGE_BYTES = 65_536;

/** Reads every position with SIMD and does nothing else: no frame can be faster. */
export async function play(world: World, wasm: number[]): Promise<Player> {
  const { length, byteLength } = world.positions;
  const memory = new WebAssembly.Memory({ initial: Math.ceil(byteLength / PAGE_BYTES) + 1 });
  const { instance } = await WebAssembly.instantiate(new Uint8Array(wasm), { env: { memory } });
  const read = instance.exports.read as (bytes: number) => number;
  world.moveInto(new Float32Array(memory.buffer, 0, length));
  return { run: () => read(byteLength) };
}
