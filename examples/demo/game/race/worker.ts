import type { SpatialIndex } from 'nearfield';
import { loadBackend } from '../backends.js';
import { createBullets } from '../gun.js';
import { Queries } from '../queries.js';
import { HandGrid } from './hand-grid.js';
import {
  digest,
  transferring,
  type Answer,
  type Lane,
  type Question,
  type Setup,
  type Times,
} from './messages.js';

/** `cells()` makes an object for each cell, so it is given no more than this share of the time. */
const SHARE_FOR_CELLS = 0.2;

function leavesOf(index: SpatialIndex): Float32Array {
  const leaves = index.cells().filter((cell) => cell.leaf);
  const corners = new Float32Array(4 * leaves.length);
  leaves.forEach(({ min, max }, i) => {
    corners.set(min, 4 * i);
    corners.set(max, 4 * i + 2);
  });
  return corners;
}

async function setUp({ backend, threads, structure, level }: Setup): Promise<(question: Question) => Answer> {
  const bullets = createBullets();
  const lanes = new Map<Lane, Queries | HandGrid>();
  const spatial = await loadBackend(backend, threads);
  if (backend !== 'js') lanes.set('wasm', new Queries(spatial, structure, level, bullets));
  if (spatial.threads > 1)
    lanes.set('single', new Queries(await loadBackend(backend), structure, level, bullets));
  lanes.set('js', new Queries(await loadBackend('js'), structure, level, bullets));
  const backends = [...lanes.values()] as Queries[];
  const order = [...lanes.set('grid', new HandGrid(level, bullets))];
  let nextCellsTime = 0;

  return ({ monsters, slides, bullets: { from, to, masks }, player, k, wantsCells }) => {
    bullets.from.set(from);
    bullets.to.set(to);
    bullets.masks.set(masks);
    const times: Times = {};
    for (const [lane, runner] of order) {
      runner.copy(monsters);
      const start = performance.now();
      runner.run(slides, player, k);
      times[lane] = performance.now() - start;
    }
    // They take turns to go first.
    order.push(order.shift()!);

    const start = performance.now();
    const cells = wantsCells && start > nextCellsTime ? leavesOf(backends[0].monsters) : undefined;
    if (cells) nextCellsTime = start + (performance.now() - start) / SHARE_FOR_CELLS;
    return { monsters, times, threads: spatial.threads, digests: backends.map(digest), cells };
  };
}

let replaying: ReturnType<typeof setUp> | undefined;

async function receive(message: Setup | Question): Promise<void> {
  if ('level' in message) replaying = setUp(message);
  else {
    const answer = (await replaying!)(message);
    postMessage(answer, transferring(answer.monsters, answer.cells));
  }
}

addEventListener('message', ({ data }) => receive(data).catch(reportError));
