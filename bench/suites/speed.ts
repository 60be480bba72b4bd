/** The speed table: each row's fastest peer over nearfield. */
import type { Backend } from 'nearfield';
import { geometricMean } from '../harness/geometric-mean.js';
import { isGame, nameOf, type Contender, type Outcome, type Timing } from '../harness/task.js';
import { code, duration, times, withSpread } from '../report/format.js';
import { headlineChart, type Panel } from '../report/headline-chart.js';
import { verdict } from '../report/markdown.js';
import type { Speedup, Table } from '../report/report.js';
import { isUnsorted, LEVEL_ROWS, peersOf, peersOn, ROWS, taskOf, type Rival, type Row } from '../rows.js';
import type { SceneName } from '../scenes/scene.js';
import { ours, timingOf, type Session } from '../session.js';

/** A row's outcomes, one a scene. Its figures are geometric means over them. */
interface Measured {
  row: Row;
  outcomes: Outcome[];
}

export function speedRows(session: Session): Row[] {
  const variants = session.rows(ROWS).flatMap((row) => session.variants(row));
  // `knn1000` on a BVH is also a row of its own, which has a target and comes later.
  return [...new Map(variants.map((it) => [it.name, it])).values()];
}

async function measure(
  session: Session,
  rows: Row[],
  backends: Backend[],
  scenes?: SceneName[],
): Promise<Measured[]> {
  const { peers } = session.options;
  const measured: Measured[] = [];
  for (const row of rows) {
    const contenders = backends.map((backend) => ours(backend, row.structure));
    if (peers && isUnsorted(row)) contenders.push({ ...contenders[0], sorted: true });
    const pace = isGame(row.task) ? 'long' : 'careful';
    const outcomes: Outcome[] = [];
    for (const scene of session.scenes(row, scenes)) {
      const all = [...contenders, ...(peers ? peersOf(row, scene) : [])];
      outcomes.push(await session.measure(row.name, taskOf(row, scene), all, pace));
    }
    if (outcomes.length > 0) measured.push({ row, outcomes });
  }
  return measured;
}

function timeOf({ outcomes }: Measured, contender: Contender): number {
  return geometricMean(outcomes.map((outcome) => timingOf(outcome, contender).median));
}

function fastest(outcome: Outcome, rival: Rival): Timing {
  return peersOn(rival, outcome.task.scene)
    .map((peer) => timingOf(outcome, peer))
    .sort((a, b) => a.median - b.median)[0];
}

function speedups({ row, outcomes }: Measured, backend: Backend): Speedup[] {
  return outcomes.map((outcome) => {
    const [peer, own] = [fastest(outcome, row.rivals[0]), timingOf(outcome, ours(backend, row.structure))];
    const figures = { ratio: peer.median / own.median, spread: peer.spread + own.spread };
    return { row: row.name, scene: outcome.task.scene, backend, ...figures };
  });
}

function ratioTable(title: string, measured: Measured[], backends: Backend[], withTargets: boolean): Table {
  const [first] = backends;
  const cells = (line: Measured, rival: Rival): string[] => {
    const { row, outcomes } = line;
    const peers = outcomes.map((outcome) => fastest(outcome, rival));
    const peerTime = geometricMean(peers.map(({ median }) => median));
    const ratio = (backend: Backend): number => peerTime / timeOf(line, ours(backend, row.structure));
    const held = backends.filter((backend) => rival.targets[backend]);
    const targets = held.map((it) => `${rival.targets[it]}×${it === 'simd' ? '' : ` on ${it}`}`);
    const verdicts = held.map((it) => verdict(ratio(it) >= rival.targets[it]!));
    return [
      code(row.name),
      [...new Set(peers.map(({ contender }) => nameOf(contender)))].join(', '),
      duration(peerTime),
      duration(timeOf(line, ours(first, row.structure))),
      ...backends.map((backend) => times(ratio(backend))),
      ...(withTargets ? [targets.join(', '), verdicts.join(', ')] : []),
      isUnsorted(row) ? duration(timeOf(line, ours(first, row.structure, { sorted: true }))) : '',
    ];
  };
  return {
    title,
    note:
      "The peer's time over ours, as a geometric mean over the scenes. " +
      '`flatbush/8` is flatbush with a node size of 8, and `grid/8` the hand-written grid with cells of 8. ' +
      'The last column is the cost with `sorted: true`, on rows that pass `sorted: false`.',
    head: [
      'row',
      'fastest peer',
      'peer time',
      `${first} time`,
      ...backends,
      ...(withTargets ? ['target', 'met'] : []),
      `${first} sorted`,
    ],
    rows: measured.flatMap((line) => line.row.rivals.map((rival) => cells(line, rival))),
  };
}

function timeTable(measured: Measured[], backends: Backend[]): Table {
  return {
    title: 'Times by scene',
    note: 'The median time a call, and the median absolute deviation of the rounds.',
    head: ['row', 'scene', ...backends, 'others'],
    rows: measured.flatMap(({ row, outcomes }) =>
      outcomes.map((outcome) => {
        const own = backends.map((backend) => timingOf(outcome, ours(backend, row.structure)));
        const others = outcome.timings.filter((timing) => !own.includes(timing));
        const named = others.map((timing) => `${nameOf(timing.contender)} ${withSpread(timing)}`);
        return [code(row.name), outcome.task.scene, ...own.map(withSpread), named.join(', ')];
      }),
    ),
  };
}

function checkTails(session: Session, measured: Measured[], backend: Backend): void {
  const games = measured.filter(({ row }) => isGame(row.task));
  const tails = games.map(({ row, outcomes }): [string, number] => [
    code(row.name),
    timingOf(outcomes[0], ours(backend, row.structure)).tail,
  ]);
  session.checkAtMost(`a game's 99th-percentile frame over its median (${backend})`, 2, tails);
}

function checkSorting(session: Session, measured: Measured[], backend: Backend): void {
  const costsOf = (works: string[]): [string, number][] =>
    measured
      .filter(({ row }) => works.includes(row.task.work) && isUnsorted(row))
      .map((line) => {
        const own = ours(backend, line.row.structure);
        return [code(line.row.name), timeOf(line, { ...own, sorted: true }) / timeOf(line, own)];
      });
  session.checkAtMost(`sorted pairs over unsorted (${backend})`, 2.5, costsOf(['pairs']));
  session.checkAtMost(`sorted hits over unsorted (${backend})`, 2, costsOf(['radius', 'box']));
}

const HEADLINES: Record<string, string> = {
  frame: '100,000 items move, then find the 1,000 nearest',
  knn1000: 'The 1,000 nearest of 100,000, in a built index',
};

function panel(line: Measured, backends: Backend[]): Panel {
  const { name, structure, task } = line.row;
  const label = ({ library }: Contender): string => {
    if (library.endsWith('scan')) return `JS ${library}`;
    return task.work === 'frame' ? `${library}, rebuilt` : library;
  };
  return {
    title: HEADLINES[name],
    bars: [
      ...backends.map((it) => ({
        label: `nearfield ${it}`,
        time: timeOf(line, ours(it, structure)),
        backend: it,
      })),
      ...peersOf(line.row, 'uniform').map((it) => ({ label: label(it), time: timeOf(line, it) })),
    ],
  };
}

export async function speed(session: Session, backends: Backend[]): Promise<void> {
  const { report, options } = session;
  const measured = await measure(session, speedRows(session), backends);
  if (options.peers) {
    report.speedups.push(...measured.flatMap((line) => backends.flatMap((it) => speedups(line, it))));
    report.tables.push(ratioTable('The speed table', measured, backends, true));
    const panels = measured.filter(({ row }) => row.name in HEADLINES).map((line) => panel(line, backends));
    const caption = `${report.host} ${report.version}; geometric mean of ${session.scenes(ROWS[0]).join(' and ')}`;
    if (panels.length > 0) report.chart = headlineChart(panels, caption);
  }
  report.tables.push(timeTable(measured, backends));
  for (const backend of backends) checkTails(session, measured, backend);
  if (options.peers) checkSorting(session, measured, backends[0]);
}

/** The same rows on real data. */
export async function real(session: Session, backend: Backend): Promise<void> {
  const measured = await measure(session, speedRows(session), [backend], ['coast']);
  const title = `The world's coastlines (${backend})`;
  const table = session.options.peers
    ? ratioTable(title, measured, [backend], false)
    : timeTable(measured, [backend]);
  session.report.tables.push({ ...table, title });
}

/** Walls, meshes, sight and collections of objects. */
export async function levels(session: Session, backend: Backend): Promise<void> {
  const backends = [backend];
  const rows = session.rows(LEVEL_ROWS).flatMap((row) => session.variants(row));
  const measured = await measure(session, rows, backends);
  if (session.options.peers)
    session.report.tables.push(ratioTable(`Levels (${backend})`, measured, backends, true));
  session.report.tables.push({ ...timeTable(measured, backends), title: `Times on levels (${backend})` });
}
