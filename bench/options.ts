import { parseArgs } from 'node:util';
import type { Backend, Structure } from 'nearfield';
import { BUILD, ROWS } from './rows.js';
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
  'real',
  'frames',
  'structures',
  'scaling',
  'decay',
  'sweeps',
  'hard',
  'footprint',
] as const;
export type SuiteName = (typeof SUITES)[number];
const HOSTS = ['node', 'chromium', 'firefox'] as const;
export type HostName = (typeof HOSTS)[number];
const ROW_NAMES = [...ROWS, BUILD].map((row) => row.name);

/** A filter that was not given is `undefined`, and each suite then uses its own choice. */
export interface Options {
  suites: SuiteName[];
  hosts: HostName[];
  rows?: string[];
  backends?: Backend[];
  structures?: Structure[];
  scenes?: SceneName[];
  quick: boolean;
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
  --baseline FILE    compare with an earlier results.json, and fail on a clear regression
  --out DIR          where JSON, Markdown and charts go (default: bench/results)`;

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
      baseline: { type: 'string' },
      out: { type: 'string', default: 'bench/results' },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const suites = choose('suite', values.suite, [...SUITES, 'all']) ?? ['speed'];
  const rows = choose('row', values.row, ROW_NAMES);
  return {
    suites: SUITES.filter((suite) => suites.includes(suite) || suites.includes('all')),
    hosts: choose('browser', values.browser, HOSTS) ?? ['node'],
    rows:
      rows &&
      ROW_NAMES.filter((name) => rows.includes(name) || (rows.includes('build') && name.startsWith('build'))),
    backends: choose('backend', values.backend, BACKENDS),
    structures: choose('structure', values.structure, STRUCTURES),
    scenes: choose('scene', values.scene, SCENES),
    quick: values.quick,
    baseline: values.baseline,
    out: values.out,
    help: values.help,
  };
}
