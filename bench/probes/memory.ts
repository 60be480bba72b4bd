/** Prints an index's bytes an item as JSON. It runs in a process of its own, given a backend and a structure. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Hits, load, type Backend, type Structure, type SpatialIndex } from 'nearfield';
import { rowNamed, taskOf } from '../rows.js';
import { makeScene } from '../scenes/scene.js';

const [backend, structure] = process.argv.slice(2) as [Backend, Structure];
const task = taskOf(rowNamed('knn1000'), 'uniform');
const scene = await makeScene(task);
const spatial = await load({ backend });
const options = { out: new Hits() };

async function residentBytes(): Promise<number> {
  gc!();
  // Compilers and sweepers finish on other threads.
  await sleep(100);
  return process.memoryUsage.rss();
}

function buildAndAsk(): SpatialIndex {
  const index = spatial.createIndex({ capacity: task.count, structure });
  index.buildFrom(scene.positions);
  for (const place of scene.places) index.nearest(place, task.k, options);
  return index;
}

// The first few pay for compiling the code. All stay alive, so that none reuses another's pages.
const first = Array.from({ length: 4 }, buildAndAsk);
const before = await residentBytes();
const measured = Array.from({ length: 8 }, buildAndAsk);
const touched = ((await residentBytes()) - before) / measured.length / task.count;
console.log(JSON.stringify({ reserved: first[0].stats().bytes / task.count, touched }));
