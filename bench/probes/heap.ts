/** Takes one measurement of memory, in a process of its own, and prints it as JSON. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { Hits, load, type IndexOptions, type SpatialIndex } from 'nearfield';
import { Runner } from '../harness/runner.js';
import { moves, type Ours, type Task } from '../harness/task.js';
import { makeScene } from '../scenes/scene.js';

export interface Probe {
  measure: 'memory' | 'garbage';
  task: Task;
  contender: Ours;
}

const { measure, task, contender }: Probe = JSON.parse(process.argv[2]);
const scene = await makeScene(task);

async function residentBytes(): Promise<number> {
  gc!();
  // Compilers and sweepers finish on other threads.
  await sleep(100);
  return process.memoryUsage.rss();
}

/** Bytes an item: reserved, and touched. */
async function memory(): Promise<number[]> {
  const { backend, structure } = contender;
  const spatial = await load({ backend });
  const options = { out: new Hits() };
  const buildAndAsk = (): SpatialIndex => {
    const index = spatial.createIndex({ capacity: task.count, structure } as IndexOptions);
    index.buildFrom(scene.positions);
    for (const place of scene.places) index.nearest(place, task.k, options);
    return index;
  };
  // The first few pay for compiling the code. All stay alive, so that none reuses another's pages.
  const indexes = Array.from({ length: 4 }, buildAndAsk);
  const before = await residentBytes();
  const measured = Array.from({ length: 8 }, buildAndAsk);
  const touched = ((await residentBytes()) - before) / measured.length;
  return [indexes[0].stats().bytes / task.count, touched / task.count];
}

/** Bytes a call, to the nearest byte. */
async function garbage(): Promise<number[]> {
  const runner = new Runner();
  await runner.prepare(task, scene, contender);
  runner.warmUp(400);
  // Code that runs once a frame takes thousands of frames to be optimised, and boxes its numbers until then.
  if (moves(task)) for (let frame = 0; frame < 8000; frame++) runner.warmUp(0);
  const passes = 200;
  const heapGrowth = (count: number): number => {
    const before = getHeapStatistics().used_heap_size;
    for (let pass = 0; pass < count; pass++) {
      runner.move();
      runner.pass();
    }
    return getHeapStatistics().used_heap_size - before;
  };
  gc!();
  // Garbage shows in every stretch; the compiler's own allocations show only in some.
  const leastGrowth = (count: number): number =>
    Math.min(...Array.from({ length: 8 }, () => heapGrowth(count)));
  // Reading the heap's size allocates too.
  const growth = leastGrowth(passes) - leastGrowth(0);
  return [Math.round(growth / (passes * (moves(task) ? 1 : task.places)))];
}

console.log(JSON.stringify(await { memory, garbage }[measure]()));
