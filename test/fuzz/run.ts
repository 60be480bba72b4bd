import type { Spatial } from 'nearfield';
import { AXES, SHAPES, structuresFor } from '../support/matrix.js';
import { Random } from '../support/random.js';
import { TERRAINS } from '../support/scenes.js';
import { OPERATION_DECK, OPERATIONS } from './operations.js';
import { Session, type Setup } from './session.js';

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
    structure: random.pick(structuresFor(axes)),
    capacity: randomCapacity(random),
    terrain: random.pick(TERRAINS),
    seed: random.uint32(),
  };
}

/** Plays the one history that `seed` stands for, telling `log` each step first. Returns the calls made. */
export function fuzzOnce(spatials: Record<string, Spatial>, seed: number, log: (line: string) => void) {
  const random = new Random(seed);
  const setup = randomSetup(random);
  log(`setup ${JSON.stringify(setup)}`);
  const session = new Session(spatials, setup);
  log(`createIndex(${JSON.stringify(session.options)})`);
  const steps = [random.pick(['build', 'build', 'insert'])];
  while (steps.length < 60) steps.push(random.pick(OPERATION_DECK));
  for (const name of [...steps, 'validate', 'membership']) {
    log(`${name}, with ${session.items.size} items`);
    OPERATIONS[name](session);
  }
  session.dispose();
  return session.calls;
}
