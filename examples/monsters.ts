// The main job: the 1,000 nearest of 100,000 moving monsters, every frame.

import { Hits, type Spatial, load } from 'nearfield';

const MONSTERS = 100_000;
const NEAREST = 1000;
const FRAMES = 500;
const WORLD = 1000;

/** Seeded, so that both backends see the same monsters. */
function randomFloats(count: number, seed: number): Float32Array {
  return new Float32Array(count).map(() => (seed = (seed * 48271) % 2147483647) / 2147483647);
}

function play(spatial: Spatial): { hits: Hits; microseconds: number } {
  const monsters = spatial.createIndex({ capacity: MONSTERS });
  const { positions } = monsters;
  const velocities = randomFloats(2 * MONSTERS, 7).map((it) => 2 * it - 1);
  monsters.buildFrom(randomFloats(2 * MONSTERS, 123_456_789).map((it) => it * WORLD));

  const player = { x: 0, y: 0 };
  const options = { out: new Hits() };
  const times: number[] = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    for (let i = 0; i < positions.length; i++) {
      positions[i] += velocities[i];
      if (positions[i] < 0 || positions[i] > WORLD) velocities[i] *= -1;
    }
    player.x = WORLD * (0.5 + 0.3 * Math.cos(frame / 100));
    player.y = WORLD * (0.5 + 0.3 * Math.sin(frame / 100));

    const start = performance.now();
    monsters.update();
    monsters.nearest(player, NEAREST, options);
    times.push(performance.now() - start);
  }
  monsters.dispose();
  return { hits: options.out, microseconds: 1000 * times.sort((a, b) => a - b)[FRAMES / 2] };
}

const fastest = await load();
const wasm = play(fastest);
const js = play(await load({ backend: 'js' }));

console.log(`Backend: ${fastest.backend}${fastest.fallbackReason ? ` (${fastest.fallbackReason})` : ''}`);
console.log(`The ${wasm.hits.count} nearest of ${MONSTERS} monsters, after ${FRAMES} frames, begin:`);
for (let i = 0; i < 5; i++)
  console.log(`  monster ${wasm.hits.id(i)} at ${wasm.hits.distance(i).toFixed(3)}`);
console.log('Median time a frame for update() and nearest():');
console.log(`  WASM (${fastest.backend})`.padEnd(16), `${wasm.microseconds.toFixed(0)} µs`);
console.log(
  '  JS'.padEnd(16),
  `${js.microseconds.toFixed(0)} µs, ${(js.microseconds / wasm.microseconds).toFixed(1)}× as long`,
);

const agree = wasm.hits.ids.join() === js.hits.ids.join();
console.log(agree ? 'Both found the same monsters.' : 'The backends disagree.');
process.exitCode = agree ? 0 : 1;
