import type { Spatial } from 'nearfield';
import { AXES, SHAPES, structuresFor } from '../support/matrix.js';
import { Random } from '../support/random.js';
import { TERRAINS } from '../support/scenes.js';
import { OPERATION_DECK, OPERATIONS } from './operations.js';
import { Session, type Setup } from './session.js';

const STEPS = 85;
const PLACES = [0, 1, 2];
const NEIGHBOR_CAPACITY = 150;

/** Thresholds in the kernel are mostly powers of two, so sizes gather around those. */
function randomCapacity(random: Random) {
  const power = 1 << random.pick([1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12]);
  return random.chance(0.5) ? power + random.int(-2, 2) : random.int(power >> 1, power + (power >> 1));
}

function randomSetup(random: Random): Setup {
  const axes = random.pick(AXES);
  return {
    axes,
    shape: random.pick(SHAPES),
    structure: random.pick([...structuresFor(axes), 'brute-force']),
    capacity: randomCapacity(random),
    terrain: random.pick(TERRAINS),
    seed: random.uint32(),
  };
}

/**
 * Plays the one history that `seed` stands for, telling `log` each step first. Returns the calls made.
 * One index takes most steps. Its neighbours in memory come, grow and go, so that blocks are reused.
 */
export function fuzzOnce(spatials: Record<string, Spatial>, seed: number, log: (line: string) => void) {
  const random = new Random(seed);
  const sessions: Session[] = [];
  let calls = 0;

  function play(place: number, name: string) {
    log(`index ${place}: ${name}, with ${sessions[place].items.size} items`);
    OPERATIONS[name](sessions[place]);
    sessions[place].checkGuards();
  }

  function open(place: number) {
    const setup = randomSetup(random);
    if (place > 0) setup.capacity %= NEIGHBOR_CAPACITY;
    sessions[place] = new Session(spatials, setup);
    log(`index ${place}: createIndex(${JSON.stringify(sessions[place].options)}), on ${setup.terrain}`);
    play(place, random.pick(['build', 'build', 'insert']));
  }

  function close(place: number) {
    for (const name of ['nearest', 'validate', 'membership']) play(place, name);
    sessions[place].dispose();
    calls += sessions[place].calls;
  }

  for (const place of random.shuffled(PLACES)) open(place);
  for (let step = 0; step < STEPS; step++) {
    const place = random.chance(0.7) ? 0 : random.int(1, PLACES.length - 1);
    if (place === 0 || random.chance(0.6)) play(place, random.pick(OPERATION_DECK));
    else if (random.chance(0.5)) play(place, 'reserve');
    else {
      close(place);
      open(place);
    }
  }
  PLACES.forEach(close);
  return calls;
}
