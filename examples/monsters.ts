// The main job: the 1,000 nearest of 100,000 moving monsters, every frame, beside the best JavaScript that we know.

import { Hits, type Spatial, load } from 'nearfield';
import { TunedScan } from '../bench/contenders/tuned-scan.js';

const MONSTERS = 100_000;
const NEAREST = 1000;
const FRAMES = 500;
const WORLD = 1000;

interface Finder {
  positions: Float32Array;
  /** Takes in where the monsters are now, and finds those nearest to the player. */
  find(player: { x: number; y: number }): void;
  ids(): Uint32Array;
}

function withNearfield(spatial: Spatial): Finder {
  const monsters = spatial.createIndex({ capacity: MONSTERS });
  const options = { out: new Hits() };
  monsters.build(MONSTERS);
  return {
    positions: monsters.positions,
    find(player) {
      monsters.update();
      monsters.nearest(player, NEAREST, options);
    },
    ids: () => options.out.ids,
  };
}

function byHand(): Finder {
  const positions = new Float32Array(2 * MONSTERS);
  const scan = new TunedScan(MONSTERS);
  return {
    positions,
    find: ({ x, y }) => scan.run(positions, x, y, NEAREST),
    ids: () => scan.answer(NEAREST),
  };
}

/** Seeded, so that every finder sees the same monsters. */
function randomFloats(count: number, seed: number): Float32Array {
  return new Float32Array(count).map(() => (seed = (seed * 48271) % 2147483647) / 2147483647);
}

function play({ positions, find, ids }: Finder): { ids: Uint32Array; microseconds: number } {
  const velocities = randomFloats(2 * MONSTERS, 7).map((it) => 2 * it - 1);
  positions.set(randomFloats(2 * MONSTERS, 123_456_789).map((it) => it * WORLD));

  const player = { x: 0, y: 0 };
  const times: number[] = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    for (let i = 0; i < positions.length; i++) {
      positions[i] += velocities[i];
      if (positions[i] < 0 || positions[i] > WORLD) velocities[i] *= -1;
    }
    player.x = WORLD * (0.5 + 0.3 * Math.cos(frame / 100));
    player.y = WORLD * (0.5 + 0.3 * Math.sin(frame / 100));

    const start = performance.now();
    find(player);
    times.push(performance.now() - start);
  }
  return { ids: ids(), microseconds: 1000 * times.sort((a, b) => a - b)[FRAMES / 2] };
}

const fastest = await load();
const ours = play(withNearfield(fastest));
const others = {
  'a tuned scan, written by hand in JavaScript': play(byHand()),
  "nearfield's pure-JS fallback": play(withNearfield(await load({ backend: 'js' }))),
};

console.log(`Backend: ${fastest.backend}${fastest.fallbackReason ? ` (${fastest.fallbackReason})` : ''}`);
console.log(`The ${NEAREST} nearest of ${MONSTERS} monsters begin: ${ours.ids.subarray(0, 5).join(', ')}`);
console.log(`Median time a frame, over ${FRAMES} frames:`);
const line = (name: string, microseconds: number): string =>
  `  ${name.padEnd(44)} ${microseconds.toFixed(0).padStart(5)} µs`;
console.log(line(`nearfield (${fastest.backend})`, ours.microseconds));
for (const [name, { microseconds }] of Object.entries(others))
  console.log(`${line(name, microseconds)}, ${(microseconds / ours.microseconds).toFixed(1)}× as long`);

// The hand-written scan works in float64, so it may order two monsters the other way where they nearly tie.
const members = (ids: Uint32Array): string => ids.slice().sort().join();
const agree = Object.values(others).every(({ ids }) => members(ids) === members(ours.ids));
console.log(agree ? 'All found the same monsters.' : 'They disagree.');
process.exitCode = agree ? 0 : 1;
