import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { loadChecked } from '../support/checked.js';
import { withFitfulHelpers } from '../support/helpers.js';
import { fuzzOnce } from './run.js';
import { OWN_ORDER } from './session.js';

const USAGE = `Runs random call sequences on every backend and the assertion builds, against the oracle.

npm run fuzz -- [options]
  --seconds N   stop after this long (default 60, or no limit with --runs)
  --runs N      stop after this many histories
  --seed N      seed of the first history; each next one adds 1 (default: random)
  --tiny        only the build with tiny limits, alone and with helpers, which is quicker and the likeliest to fail
  --keep-going  report every failing history, not just the first
  --verbose     print each step`;

const HANG_MS = 60_000;
const PROGRESS_MS = 10_000;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readFlags() {
  const [number, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = {
    seconds: number,
    runs: number,
    seed: number,
    tiny: flag,
    'keep-going': flag,
    verbose: flag,
    help: flag,
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    refuse(error.message);
  }
}

const flags = readFlags();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}

function wholeNumber(name: string, fallback: number) {
  if (flags[name] === undefined) return fallback;
  return /^\d+$/.test(flags[name])
    ? Number(flags[name])
    : refuse(`--${name} takes a whole number, not ${flags[name]}`);
}

const maxRuns = wholeNumber('runs', Infinity);
const seconds = wholeNumber('seconds', flags.runs ? Infinity : 60);
const firstSeed = wholeNumber('seed', randomInt(1e9));

const builds = {
  ...(!flags.tiny && (await import('../support/backends.js')).everyBuild),
  [OWN_ORDER]: await loadChecked('tiny', 'simd'),
  [`${OWN_ORDER} and helpers`]: withFitfulHelpers('tiny-simd', 2, firstSeed),
};

const start = Date.now();
const total = { runs: 0, operations: 0, failures: 0 };
const summary = () =>
  `${total.operations.toLocaleString('en')} operations in ${total.runs.toLocaleString('en')} histories, ` +
  `${total.failures} failed, ${Math.round((Date.now() - start) / 1000)} s`;

function play(seed: number) {
  const steps: string[] = [];
  const log = flags.verbose ? console.log : (line: string) => steps.push(line);
  try {
    // A script's timeout is the one thing that can interrupt an endless loop in WebAssembly.
    const run = () => fuzzOnce(builds, seed, log);
    total.operations += runInNewContext('run()', { run }, { timeout: HANG_MS });
  } catch (error) {
    total.failures++;
    console.error(
      [
        '',
        ...steps.filter((it) => it.includes('createIndex')),
        ...steps.slice(-3),
        error.stack ?? error,
      ].join('\n'),
    );
    console.error(
      `Replay with: npm run fuzz -- --seed ${seed} --runs 1 --verbose${flags.tiny ? ' --tiny' : ''}`,
    );
  }
  total.runs++;
}

console.log(`Fuzzing ${Object.keys(builds).join(', ')} from seed ${firstSeed}`);
let lastProgress = start;
while (
  total.runs < maxRuns &&
  Date.now() - start < seconds * 1000 &&
  (flags['keep-going'] || !total.failures)
) {
  play(firstSeed + total.runs);
  if (Date.now() - lastProgress < PROGRESS_MS) continue;
  lastProgress = Date.now();
  console.log(summary());
}
console.log(`Done: ${summary()}`);
process.exitCode = total.failures ? 1 : 0;
