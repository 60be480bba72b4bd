/** What a second thread gains over whole frames, `update()` included, and what their serial share predicts for more. */
import type { Backend } from 'nearfield';
import type { Contender } from '../harness/task.js';
import { geometricMean } from '../harness/geometric-mean.js';
import { code, duration, times } from '../report/format.js';
import { verdict } from '../report/markdown.js';
import { peersOn, rowNamed, SIGHT_ROW, taskOf, THREAD_ROWS, type Row } from '../rows.js';
import { ours, type Session } from '../session.js';

/** The least that the hand-written grid's time over ours on two threads should be. */
const TARGETS: Record<string, number> = {
  survivors: 3.7,
  flock: 5.5,
  interest: 4.5,
  crowd: 8,
  'pairs-dense': 6.5,
  'pairs-sorted': 3.7,
};
const OTHERS = ['build-grid', 'build-quadtree', 'build-bvh'];

/** If two independent threads gain less than this, the second core is not a whole one, and the targets fall in proportion. */
const WHOLE_CORE = 1.8;

const MOST_SERIAL = 0.1;
const LEAST_MILLION_GAIN = 1.5;
/** A call that is too small to share should not be slower than this. */
const MOST_SLOWDOWN = 1.1;

/** Times, as geometric means over the row's scenes. Those that were not measured are NaN. */
interface Measured {
  one: number;
  two: number;
  /** Of one thread, while another does the same work on an index of its own. */
  abreast: number;
  serial: number;
  copying: number;
  grid: number;
}

async function measure(session: Session, backend: Backend, row: Row): Promise<Measured | undefined> {
  const { check, peers } = session.options;
  const own = (extra: object): Contender => ours(backend, row.structure, extra);
  const contenders = [own({}), own({ threads: 2 })];
  if (!check)
    contenders.push(
      own({ role: 'control', hasTwin: true }),
      own({ threads: 2, clock: 'serial' }),
      own({ threads: 2, clock: 'copying' }),
    );

  const gridTimes: number[] = [];
  const [one, two, abreast = NaN, serial = NaN, copying = NaN] = await session.meanOverScenes(
    row,
    async (scene) => {
      const grids = TARGETS[row.name] && peers && !check ? peersOn(row.rivals.at(-1)!, scene) : [];
      const outcome = await session.measure(row.name, taskOf(row, scene), [...contenders, ...grids], 'long');
      const medians = outcome.timings.slice(contenders.length).map(({ median }) => median);
      gridTimes.push(medians.length ? Math.min(...medians) : NaN);
      return outcome;
    },
  );
  return one ? { one, two, abreast, serial, copying, grid: geometricMean(gridTimes) } : undefined;
}

/** Parts shrink with the cores until the caller does nothing but copy their results. */
function predictGain({ one, serial, copying }: Measured, cores: number): number {
  return one / (serial + Math.max((one - serial) / cores, copying));
}

function cellsOf(row: Row, measured: Measured): string[] {
  const { one, two, abreast, serial, grid } = measured;
  const control = (2 * one) / abreast;
  const target = TARGETS[row.name] * Math.min(control / WHOLE_CORE, 1);
  return [
    code(row.name),
    duration(one),
    duration(two),
    times(one / two),
    times(control),
    ...(grid ? [times(grid / two), times(target), verdict(grid / two >= target)] : ['', '', '']),
    `${Math.round((100 * serial) / one)}%`,
    ...[4, 8].map((cores) => times(predictGain(measured, cores))),
  ];
}

export async function threads(session: Session, backend: Backend): Promise<void> {
  if (backend === 'js') return;
  const lines = new Map<Row, Measured>();
  const offered = [
    ...[...Object.keys(TARGETS), ...OTHERS].map(rowNamed),
    SIGHT_ROW,
    ...Object.values(THREAD_ROWS),
  ];
  for (const row of session.rows(offered)) {
    const measured = await measure(session, backend, row);
    if (measured) lines.set(row, measured);
  }
  session.report.tables.push({
    title: `Two threads (${backend})`,
    note:
      'The control is what two independent threads gain over one. The serial share is timed: it is what passes with no job open. ' +
      'The last two columns are gains that it predicts, not measurements.',
    head: [
      ...['row', 'one thread', 'two', 'gain', 'control', 'over the grid', 'target', 'met'],
      ...['serial share', '4 cores, predicted', '8 cores, predicted'],
    ],
    rows: [...lines].map(([row, measured]) => cellsOf(row, measured)),
  });

  const ratios = (isWanted: (row: Row) => boolean, ratio: (it: Measured) => number): [string, number][] =>
    [...lines].filter(([row]) => isWanted(row)).map(([row, it]) => [code(row.name), ratio(it)]);
  session.checkAtMost(
    `a frame's serial time over the whole (${backend})`,
    MOST_SERIAL,
    ratios(
      ({ name }) => name in TARGETS,
      ({ one, serial }) => serial / one,
    ),
  );
  session.checkAtMost(
    `a small call with threads loaded (${backend})`,
    MOST_SLOWDOWN,
    ratios(
      (row) => row === THREAD_ROWS.tiny,
      ({ one, two }) => two / one,
    ),
  );
  const million = lines.get(THREAD_ROWS.million);
  if (million)
    session.report.checks.push({
      what: `the main job with 1,000,000 items, two threads over one (${backend})`,
      target: `at least ${LEAST_MILLION_GAIN}×`,
      measured: times(million.one / million.two),
      met: million.one / million.two >= LEAST_MILLION_GAIN,
    });
}
