/** Writes a run's JSON, Markdown and chart. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { arch, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../hosts/host.js';
import { renderReport } from './markdown.js';
import type { HostReport, Report } from './report.js';

function manifest(...directory: string[]): { version: string; devDependencies: object } {
  return JSON.parse(readFileSync(join(ROOT, ...directory, 'package.json'), 'utf8'));
}

/** Adds what a reader needs to repeat the run. */
export function assembleReport(args: string[], hosts: HostReport[]): Report {
  const libraries = hosts.flatMap(({ outcomes }) =>
    outcomes.flatMap(({ timings }) => timings.map(({ contender }) => contender.library)),
  );
  const packages = [...new Set(libraries)].filter((name) => name in manifest().devDependencies).sort();
  const memory = Math.round(totalmem() / 2 ** 30);
  return {
    date: new Date().toISOString(),
    command: ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '),
    hardware: `${cpus()[0]?.model.trim()} (${cpus().length} cores, ${memory} GiB, ${type()} ${arch()})`,
    versions: Object.fromEntries([
      ['nearfield', manifest().version],
      ...packages.map((name) => [name, manifest('node_modules', name).version]),
    ]),
    hosts,
  };
}

export function writeReport(report: Report, directory: string): void {
  mkdirSync(directory, { recursive: true });
  const withoutPictures = (key: string, value: unknown): unknown => (key === 'chart' ? undefined : value);
  writeFileSync(join(directory, 'results.json'), `${JSON.stringify(report, withoutPictures, 1)}\n`);
  writeFileSync(join(directory, 'results.md'), renderReport(report));
  for (const { host, chart } of report.hosts) {
    if (chart)
      writeFileSync(join(directory, host === 'node' ? 'headline.svg' : `headline-${host}.svg`), chart);
  }
}
