import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { arch, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { isPeer } from '../harness/task.js';
import { ROOT } from '../hosts/host.js';
import { renderReport } from './markdown.js';
import type { HostReport, Report } from './report.js';

function versionAt(...directory: string[]): string {
  return JSON.parse(readFileSync(join(ROOT, ...directory, 'package.json'), 'utf8')).version;
}

/** Adds what a reader needs to repeat the run. */
export function assembleReport(args: string[], hosts: HostReport[]): Report {
  const contenders = hosts.flatMap((host) =>
    host.outcomes.flatMap((it) => it.timings.map((t) => t.contender)),
  );
  const peers = contenders.filter(isPeer).flatMap(({ library }) => (library === 'heap scan' ? [] : library));
  const memory = Math.round(totalmem() / 2 ** 30);
  return {
    date: new Date().toISOString(),
    command: ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '),
    hardware: `${cpus()[0]?.model.trim()} (${cpus().length} cores, ${memory} GiB, ${type()} ${arch()})`,
    versions: Object.fromEntries([
      ['nearfield', versionAt()],
      ...[...new Set(peers)].sort().map((name) => [name, versionAt('node_modules', name)]),
    ]),
    hosts,
  };
}

export function writeReport(report: Report, directory: string): void {
  mkdirSync(directory, { recursive: true });
  const withoutPictures = (key: string, value: unknown): unknown => (key === 'charts' ? undefined : value);
  writeFileSync(join(directory, 'results.json'), `${JSON.stringify(report, withoutPictures, 1)}\n`);
  writeFileSync(join(directory, 'results.md'), renderReport(report));
  for (const { host, charts } of report.hosts) {
    const suffix = host === 'node' ? '' : `-${host}`;
    for (const { name, svg } of charts) writeFileSync(join(directory, `${name}${suffix}.svg`), svg);
  }
}
