/** The speed table: each row's fastest peer over nearfield. */
import type { Backend } from 'nearfield';
import { geometricMean } from '../harness/statistics.js';
import { nameOf, type Contender, type Outcome } from '../harness/task.js';
import { headlineChart, type Panel } from '../report/headline-chart.js';
import { code, duration, times, withSpread } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import type { Check, Speedup, Table } from '../report/report.js';
import { rowsChart } from '../report/rows-chart.js';
import { isUnsorted, ROWS, taskOf, type Row } from '../rows.js';
import type { SceneName } from '../scenes/scene.js';
import { fastestPeer, ours, SYNTHETIC, timingOf, type Session } from '../session.js';

export const TUNED_SCAN: Contender = { library: 'tuned scan' };

/** A row's outcomes, one a scene. Its figures are geometric means over them. */
class Line {
  readonly outcomes: Outcome[] = [];
  readonly sorted?: Contender;
  readonly rivals: Contender[];

  constructor(
    readonly row: Row,
    backends: Backend[],
  ) {
    if (isUnsorted(row)) this.sorted = ours(backends[0], row.structure, { sorted: true });
    this.rivals = row.task.work === 'frame' ? [TUNED_SCAN, ...row.peers] : row.peers;
  }

  on(backend: Backend): Contender {
    return ours(backend, this.row.structure);
  }

  time(contender: Contender): number {
    return geometricMean(this.outcomes.map((outcome) => timingOf(outcome, contender).median));
  }

  peerTime(): number {
    return geometricMean(this.outcomes.map((outcome) => fastestPeer(outcome).median));
  }

  peerNames(): string {
    return [...new Set(this.outcomes.map((outcome) => nameOf(fastestPeer(outcome).contender)))].join(', ');
  }

  ratio(backend: Backend): number {
    return this.peerTime() / this.time(this.on(backend));
  }

  speedups(backend: Backend): Speedup[] {
    return this.outcomes.map((outcome) => {
      const [peer, own] = [fastestPeer(outcome), timingOf(outcome, this.on(backend))];
      const figures = { ratio: peer.median / own.median, spread: peer.spread + own.spread };
      return { row: this.row.name, scene: outcome.task.scene, backend, ...figures };
    });
  }
}

async function measure(session: Session, scenes: SceneName[], backends: Backend[]): Promise<Line[]> {
  if (scenes.length === 0) return [];
  const variants = session.rows(ROWS).flatMap((row) => session.variants(row));
  // `knn1000` on a BVH is also a row of its own, which has a target and comes later.
  const rows = new Map(variants.map((row) => [row.name, row]));
  const lines = [...rows.values()].map((row) => new Line(row, backends));
  for (const [done, line] of lines.entries()) {
    const { row, sorted, rivals } = line;
    const contenders = [...backends.map((it) => line.on(it)), ...(sorted ? [sorted] : []), ...rivals];
    session.progress(`row ${done + 1} of ${lines.length}: ${row.about}`);
    for (const scene of scenes) {
      line.outcomes.push(await session.measure(row.name, taskOf(row, scene), contenders, 'careful'));
    }
  }
  return lines;
}

function ratioTable(title: string, lines: Line[], backends: Backend[], withTargets: boolean): Table {
  const [first] = backends;
  const cells = (line: Line, label: string, peer: string, peerTime: number, target?: number): string[] => [
    label,
    peer,
    duration(peerTime),
    duration(line.time(line.on(first))),
    ...backends.map((backend) => times(peerTime / line.time(line.on(backend)))),
    ...(withTargets ? (target ? [`${target}×`, verdict(line.ratio('simd') >= target)] : ['', '']) : []),
    line.sorted ? duration(line.time(line.sorted)) : '',
  ];
  return {
    title,
    note:
      `The peer's time over ours, as a geometric mean over the scenes (${sceneNames(lines)}). ` +
      '`flatbush/8` is flatbush with a node size of 8. ' +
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
    rows: lines.flatMap((line) => {
      const { name, target } = line.row;
      const own = cells(line, code(name), line.peerNames(), line.peerTime(), target);
      if (!line.rivals.includes(TUNED_SCAN)) return [own];
      return [own, cells(line, code(name), '(tuned scan)', line.time(TUNED_SCAN))];
    }),
  };
}

function sceneNames([line]: Line[]): string {
  return line.outcomes.map(({ task }) => task.scene).join(' and ');
}

function timeTable(lines: Line[], backends: Backend[]): Table {
  return {
    title: 'Times by scene',
    note: 'The median time a call, and the median absolute deviation of the rounds.',
    head: ['row', 'scene', ...backends, `${backends[0]} sorted`, 'others'],
    rows: lines.flatMap((line) =>
      line.outcomes.map((outcome) => {
        const cell = (contender: Contender): string => withSpread(timingOf(outcome, contender));
        return [
          code(line.row.name),
          outcome.task.scene,
          ...backends.map((backend) => cell(line.on(backend))),
          line.sorted ? cell(line.sorted) : '',
          line.rivals.map((rival) => `${nameOf(rival)} ${cell(rival)}`).join(', '),
        ];
      }),
    ),
  };
}

function backendChecks(lines: Line[], backends: Backend[]): Check[] {
  if (!backends.includes('js')) return [];
  const checks: Check[] = [];
  const held = lines.filter(({ row }) => row.target && /^(knn|closest|build-quadtree)/.test(row.name));
  if (held.length > 0) {
    held.sort((a, b) => a.ratio('js') - b.ratio('js'));
    const shown = held.filter((line, rank) => rank === 0 || line.ratio('js') < 1);
    checks.push({
      what: 'peer over `js`: k-NN, `closest`, `build-quadtree`',
      target: 'at least 1×',
      measured: `lowest: ${shown.map((line) => `${code(line.row.name)} ${times(line.ratio('js'))}`).join(', ')}`,
      met: held[0].ratio('js') >= 1,
    });
  }
  for (const backend of backends.filter((it) => it !== 'js')) {
    const gain = geometricMean(lines.map((line) => line.ratio(backend) / line.ratio('js')));
    checks.push({
      what: `${code(backend)} over \`js\`, geometric mean of the rows`,
      measured: times(gain),
      ...(backend === 'simd' ? { target: 'at least 3×', met: gain >= 3 } : { target: '' }),
    });
  }
  return checks;
}

const HEADLINES: Record<string, string> = {
  frame: '100,000 items move, then find the 1,000 nearest',
  knn1000: 'The 1,000 nearest of 100,000, in a built index',
};

function panel(line: Line, backends: Backend[]): Panel {
  const rivalName = (rival: Contender): string => {
    if (rival.library.endsWith('scan')) return `JS ${rival.library}`;
    return line.row.task.work === 'frame' ? `${rival.library}, rebuilt` : rival.library;
  };
  return {
    title: HEADLINES[line.row.name],
    bars: [
      ...backends.map((it) => ({ label: `nearfield ${it}`, time: line.time(line.on(it)), backend: it })),
      ...line.rivals.map((it) => ({ label: rivalName(it), time: line.time(it) })),
    ],
  };
}

export async function speed(session: Session, backends: Backend[]): Promise<void> {
  const { report } = session;
  const lines = await measure(session, session.scenes(SYNTHETIC), backends);
  if (lines.length === 0) return;
  report.speedups.push(...lines.flatMap((line) => backends.flatMap((backend) => line.speedups(backend))));
  report.tables.push(
    ratioTable('The speed table', lines, backends, backends.includes('simd')),
    timeTable(lines, backends),
  );
  report.checks.push(...backendChecks(lines, backends));

  const caption = `${report.host} ${report.version}; geometric mean of ${sceneNames(lines)}`;
  const entries = lines.map((line) => ({ ...line.row, ratios: backends.map((it) => line.ratio(it)) }));
  report.charts.push({ name: 'rows', svg: rowsChart(entries, backends, caption) });
  const panels = lines.filter(({ row }) => row.name in HEADLINES).map((line) => panel(line, backends));
  if (panels.length > 0) report.charts.push({ name: 'headline', svg: headlineChart(panels, caption) });
}

/** The same rows on real data. */
export async function real(session: Session, backend: Backend): Promise<void> {
  const lines = await measure(session, session.scenes(['coast'], ['coast']), [backend]);
  if (lines.length === 0) return;
  session.report.tables.push(ratioTable(`The world's coastlines (${backend})`, lines, [backend], false));
}
