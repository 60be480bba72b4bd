// Histories, as fast-check draws and shrinks them.
import fc from 'fast-check';
import { AXES, SHAPES, structuresFor } from '../support/matrix.js';
import { times, type Random } from '../support/random.js';
import { TERRAINS } from '../support/scenes.js';
import { Count } from './counts.js';
import { OPERATIONS, WEIGHTS } from './operations.js';
import type { World } from './world.js';

const MOST_COMMANDS = 220;
const NEIGHBOR_CAPACITY = 150;

/** Thresholds in the kernel are mostly powers of two, so sizes gather around those. */
function randomCapacity(random: Random) {
  const power = 1 << random.pick([1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12]);
  return random.chance(0.5) ? power + random.int(-2, 2) : random.int(power >> 1, power + (power >> 1));
}

/** Left out once in so many times, and whenever shrinking can do without it. */
const usually = (arbitrary, freq: number, nil = undefined) => fc.option(arbitrary, { freq, nil });

// Arguments are aimed at the items of the moment, so an operation draws them as it runs, from its seed.
const seed = fc.noShrink(fc.nat());
const whole = new Count(() => Infinity);
const step = (operation) => fc.record({ operation, seed, first: whole, last: whole });

/** A new index, and the step that fills it. */
const opening = (capacity: (random: Random) => number) =>
  fc
    .record({
      fill: usually(step(fc.constantFrom('build', 'build', 'insert')), 30),
      capacity: new Count(capacity),
      isTuned: usually(fc.constant(true), 10, false),
      shape: fc.constantFrom(...SHAPES),
      axes: fc.constantFrom(...AXES),
      // By its place in the list, since the axes decide between a quadtree and an octree.
      structure: fc.noShrink(fc.nat(structuresFor('xy').length - 1)),
      terrain: fc.constantFrom(...TERRAINS),
      seed,
    })
    .map((it) => ({ ...it, structure: structuresFor(it.axes)[it.structure] }));

// One index takes most steps. Its neighbours in memory come, grow and go, so that blocks are reused.
const NEIGHBORS = ['second', 'third'];
const anyName = fc.constantFrom(...times(6, () => 'index'), ...NEIGHBORS);

// A command too: beside the list, shrinking it could move a failure into commands that fast-check takes for unused.
const openIndex = (largest: number) =>
  opening((random) => randomCapacity(random) % largest).map((drawn) => ({
    check: (models: World['models']) => !models.has('index'),
    run: (_, world: World) => world.open('index', drawn),
    toString: () => 'open index',
  }));

const replaceNeighbor = fc
  .tuple(
    fc.constantFrom(...NEIGHBORS),
    opening((random) => randomCapacity(random) % NEIGHBOR_CAPACITY),
  )
  .map(([name, drawn]) => ({
    check: () => true,
    run: (_, world: World) => world.open(name, drawn),
    toString: () => `open ${name}`,
  }));

const operate = (operation: string) =>
  fc.tuple(anyName, step(fc.constant(operation))).map(([name, drawn]) => ({
    check: (models: World['models']) => models.has(name),
    run: (_, world: World) => world.play(name, drawn),
    toString: () => `${name}.${operation}`,
  }));

/** The main index's capacity is below `largest`. */
export function histories(largest: number, replayPath?: string) {
  const command = fc.oneof(
    { arbitrary: openIndex(largest), weight: 12 },
    { arbitrary: replaceNeighbor, weight: 5 },
    ...Object.keys(OPERATIONS).map((it) => ({ arbitrary: operate(it), weight: WEIGHTS[it] ?? 1 })),
  );
  return fc.commands([command], { maxCommands: MOST_COMMANDS, size: 'max', replayPath });
}
