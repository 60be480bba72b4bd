/** `npm run bench`: runs the suites that were asked for, and reports. */
import type { Backend } from 'nearfield';
import { compare, readBaseline, tabulate } from './baseline.js';
import type { Host } from './hosts/host.js';
import { openNode } from './hosts/node.js';
import { BACKENDS, parseOptions, USAGE, type HostName, type Options, type SuiteName } from './options.js';
import { assembleReport, writeReport } from './report/files.js';
import { renderReport, renderTable } from './report/markdown.js';
import type { HostReport } from './report/report.js';
import { Session } from './session.js';
import { against } from './suites/against.js';
import { decay } from './suites/decay.js';
import { footprint } from './suites/footprint.js';
import { hard } from './suites/hard.js';
import { saving } from './suites/saving.js';
import { scaling } from './suites/scaling.js';
import { levels, real, speed } from './suites/speed.js';
import { structures } from './suites/structures.js';
import { threads } from './suites/threads.js';
import { wasm } from './suites/wasm.js';

const SUITES = {
  levels,
  real,
  structures,
  scaling,
  decay,
  hard,
  threads,
  saving,
  footprint,
} satisfies Record<
  Exclude<SuiteName, 'speed' | 'wasm'>,
  (session: Session, backend: Backend) => Promise<void>
>;

async function open(name: HostName, against?: string): Promise<Host> {
  return name === 'node'
    ? openNode(against)
    : (await import('./hosts/browser.js')).openBrowser(name, against);
}

async function runSuites(session: Session, suites: SuiteName[]): Promise<void> {
  const { options } = session;
  const backends = options.backends ?? ['simd'];
  if (options.against) {
    for (const backend of backends) await against(session, suites, backend);
    return;
  }
  const queue = suites.values();
  const work = async (): Promise<void> => {
    for (const suite of queue) {
      if (suite === 'speed') await speed(session, options.backends ?? BACKENDS);
      else if (suite === 'wasm') await wasm(session);
      else for (const backend of backends) await SUITES[suite](session, backend);
    }
  };
  // Untimed suites run two at a time. If one throws, the other still ends before the host closes.
  const runs = options.check ? [work(), work()] : [work()];
  await Promise.allSettled(runs);
  await Promise.all(runs);
}

async function runOn(name: HostName, options: Options): Promise<HostReport> {
  const host = await open(name, options.against);
  try {
    const session = new Session(options, host);
    await runSuites(session, name === 'node' ? options.suites : options.browserSuites);
    return session.report;
  } finally {
    await host.close();
  }
}

/** Returns what went wrong: the suites' failures and regressions, never a missed target. */
async function main(args: string[]): Promise<string[]> {
  const options = parseOptions(args);
  if (options.help) {
    console.log(USAGE);
    return [];
  }
  // Read first: a bad path should fail at once, and this run may overwrite the file.
  const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline);
  const hosts: HostReport[] = [];
  for (const name of options.hosts) hosts.push(await runOn(name, options));
  if (hosts.every(({ tables }) => tables.every(({ rows }) => rows.length === 0))) {
    return ['These filters leave nothing to measure'];
  }

  const failures = hosts.flatMap(({ host, failures }) => failures.map((it) => `In ${host}: ${it}`));
  if (options.check) {
    console.log(`Compared the answers in ${hosts.flatMap(({ outcomes }) => outcomes).length} trials`);
    return failures;
  }

  const report = assembleReport(args, hosts);
  writeReport(report, options.out);
  console.log(`\n${renderReport(report)}`);
  console.error(`The results are in ${options.out}`);

  const changes = baseline ? compare(baseline, report) : [];
  if (baseline) console.log(`\n${renderTable(tabulate(changes))}\n`);
  return [
    ...failures,
    ...changes
      .filter((it) => it.regressed)
      .map((it) => `Regression in ${it.host}: ${it.row} on ${it.backend}`),
  ];
}

const failures = await main(process.argv.slice(2)).catch((error: Error) => [error.message]);
for (const failure of failures) console.error(failure);
process.exitCode = failures.length > 0 ? 1 : 0;
