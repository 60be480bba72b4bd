/** The command line. */
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Backend, Structure } from 'nearfield';
import { CLIFFS } from './cliffs/cases.js';
import { entryOf } from './hosts/host.js';
import { LEVEL_ROWS, RESTORE_ROWS, ROWS, THREAD_ROWS } from './rows.js';
import { SCENES, type SceneName } from './scenes/scene.js';

export const BACKENDS: Backend[] = ['simd', 'scalar', 'js'];
export const STRUCTURES: Structure[] = [
  'auto',
  'brute-force',
  'quadtree',
  'octree',
  'kd-tree',
  'bvh',
  'grid',
  'spatial-hash',
  'hierarchical-grid',
];
const SUITES = [
  'speed',
  'levels',
  'real',
  'structures',
  'scaling',
  'decay',
  'hard',
  'threads',
  'saving',
  'footprint',
  'wasm',
] as const;
export type SuiteName = (typeof SUITES)[number];
/** The suites whose rows `--against` compares. */
const COMPARED: SuiteName[] = ['speed', 'hard', 'saving'];
const HOSTS = ['node', 'chromium', 'firefox', 'webkit'] as const;
export type HostName = (typeof HOSTS)[number];
const CLIFF_NAMES = CLIFFS.map((cliff) => cliff.name);
const ROW_NAMES = [
  ...[...ROWS, ...LEVEL_ROWS, ...Object.values(THREAD_ROWS), ...RESTORE_ROWS].map((row) => row.name),
  'build',
  ...CLIFF_NAMES,
];

/** A filter that was not given is `undefined`, and each suite then uses its own choice. */
export interface Options {
  suites: SuiteName[];
  /** In a browser, `all` is the speed table alone. */
  browserSuites: SuiteName[];
  hosts: HostName[];
  rows?: string[];
  backends?: Backend[];
  structures?: Structure[];
  scenes?: SceneName[];
  quick: boolean;
  check: boolean;
  cpuTime: boolean;
  peers: boolean;
  against?: string;
  /** How many times `--against` runs each row. */
  trials: number;
  baseline?: string;
  out: string;
  help: boolean;
}

export const USAGE = `Usage: npm run bench -- [options]        Lists are separated by commas.

  --suite LIST       all, ${SUITES.join(', ')} (default: speed)
  --row LIST         ${ROW_NAMES.join(', ')}
  --backend LIST     ${BACKENDS.join(', ')}
  --structure LIST   ${STRUCTURES.join(', ')}
  --scene LIST       ${SCENES.join(', ')}
  --browser LIST     ${HOSTS.join(', ')} (default: node)
  --quick            fewer and shorter rounds
  --check            time nothing, and only compare answers, on smaller scenes (default suite: all)
  --against DIR      compare with the dist/ of another built checkout, on ${COMPARED.join(', ')}
  --trials N         how many times --against runs each row (default: 3)
  --no-peers         time nearfield only
  --cpu-time         count CPU time, which is steadier on a busy machine (Node only)
  --baseline FILE    compare with an earlier results.json, and fail on a clear regression
  --out DIR          where JSON, Markdown and the chart go (default: bench/results)`;

function choose<T extends string>(
  flag: string,
  given: string[] | undefined,
  allowed: readonly T[],
): T[] | undefined {
  const names = given?.flatMap((list) => list.split(','));
  const unknown = names?.find((name) => !allowed.includes(name as T));
  if (unknown !== undefined) throw new Error(`--${flag} is "${unknown}"; it takes ${allowed.join(', ')}`);
  return names && allowed.filter((name) => names.includes(name));
}

export function parseOptions(args: string[]): Options {
  const list = { type: 'string', multiple: true } as const;
  const { values } = parseArgs({
    args,
    options: {
      suite: list,
      row: list,
      backend: list,
      structure: list,
      scene: list,
      browser: list,
      quick: { type: 'boolean', default: false },
      check: { type: 'boolean', default: false },
      'no-peers': { type: 'boolean', default: false },
      'cpu-time': { type: 'boolean', default: false },
      against: { type: 'string' },
      trials: { type: 'string' },
      baseline: { type: 'string' },
      out: { type: 'string' },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const forTimes = (['quick', 'cpu-time', 'against', 'baseline', 'out'] as const).find(
    (flag) => values[flag],
  );
  if (values.check && forTimes)
    throw new Error(`--check times nothing, so it does not go with --${forTimes}`);
  const { against } = values;
  if (against !== undefined && values.baseline !== undefined)
    throw new Error('--against does not go with --baseline');
  if (against === undefined && values.trials !== undefined) throw new Error('--trials needs --against');
  const { trials = '3' } = values;
  if (!/^[1-9]\d*$/.test(trials)) throw new Error(`--trials is "${trials}"; it takes a whole number above 0`);
  const offered = against === undefined ? SUITES : COMPARED;
  const rows = choose('row', values.row, ROW_NAMES);
  const usual = rows?.some((name) => CLIFF_NAMES.includes(name)) ? ['speed', 'hard'] : ['speed'];
  const suites: string[] =
    choose('suite', values.suite, [...offered, 'all']) ?? (values.check ? ['all'] : usual);
  if (suites.includes('wasm') && values.check) throw new Error('--suite wasm does not go with --check');
  if (suites.includes('wasm') && values.backend) throw new Error('--suite wasm does not go with --backend');
  const hosts = choose('browser', values.browser, HOSTS) ?? ['node'];
  if (values['cpu-time'] && hosts.some((host) => host !== 'node'))
    throw new Error('--cpu-time works in Node only');
  if (against !== undefined && !existsSync(entryOf(against))) {
    throw new Error(`--against is "${against}", which has no dist/index.js; build that checkout first`);
  }
  return {
    // `all` leaves out the one suite that can fail on a time.
    suites: offered.filter((suite) => suites.includes(suite) || (suite !== 'wasm' && suites.includes('all'))),
    browserSuites: offered.filter(
      (suite) => suites.includes(suite) || (suite === 'speed' && suites.includes('all')),
    ),
    hosts,
    rows:
      rows &&
      ROW_NAMES.filter((name) => rows.includes(name) || (rows.includes('build') && name.startsWith('build'))),
    backends: choose('backend', values.backend, BACKENDS),
    structures: choose('structure', values.structure, STRUCTURES),
    scenes: choose('scene', values.scene, SCENES),
    quick: values.quick,
    check: values.check,
    cpuTime: values['cpu-time'],
    peers: !values['no-peers'],
    against,
    trials: Number(trials),
    baseline: values.baseline,
    out: values.out ?? 'bench/results',
    help: values.help,
  };
}
