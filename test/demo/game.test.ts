// The demo's rules, and its hand-written rival, without a browser.
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Game } from '../../examples/demo/game/game.js';
import { createLevel } from '../../examples/demo/game/level.js';
import { HandGrid } from '../../examples/demo/game/race/hand-grid.js';
import { PIERCE } from '../../examples/demo/game/world.js';
import { released } from '../support/backends.js';
import { Random, times } from '../support/random.js';

const DT = 1 / 30;
const STILL = { x: 0, y: 0 };

beforeEach(() => {
  const random = new Random(4);
  vi.spyOn(Math, 'random').mockImplementation(() => random.real());
});
afterEach(() => vi.restoreAllMocks());

const newGame = (level) => new Game(released.simd, 'auto', level);

/** One wall across the x axis, and monsters in a square beyond it. */
function walledOff(x: number, count: number) {
  const homes = Float32Array.from(
    { length: 2 * count },
    (_, i) => (i % 2 ? -40 : x + 90) + 80 * Math.random(),
  );
  const [positions, halfSizes, rotations] = [
    [x, 0],
    [1000, 4],
    [0, 1],
  ].map((it) => Float32Array.from(it));
  return { homes, monsterRadius: 3.5, walls: { positions, halfSizes, rotations } };
}

describe('the game', () => {
  it('has a wall that stops bullets, monsters and the ship', () => {
    const game = newGame(walledOff(60, 300));
    let stopped = 0;
    game.gun.fire(game.player, { x: 1, y: 0 });
    for (let frame = 0; frame < 200; frame++) {
      game.step({ x: 0.8, y: 0.6 * Math.sign(Math.cos(frame / 10)) }, 1000, DT);
      stopped += game.queries.clearances.filter(Number.isFinite).length;
    }
    const xs = game.queries.monsters.positions.filter((_, i) => i % 2 === 0);
    expect([game.score, game.swarm.dead]).toEqual([0, 0]);
    expect(stopped).toBe(1);
    expect(game.player.x).toBeCloseTo(44, -1);
    expect(Math.min(...xs)).toBeGreaterThan(60);
    expect(Math.min(...xs)).toBeLessThan(70);
  });

  it('keeps the whole horde apart, far from the ship too', () => {
    const game = newGame(createLevel(20_000, 'clumps', 0));
    const overlaps = () => game.queries.monsters.pairs({ distance: 4 }).count;
    const before = overlaps();
    times(20, () => game.step(STILL, 50, DT));
    expect(before).toBeGreaterThan(500);
    expect(overlaps()).toBeLessThan(before / 100);
  });

  it('ends a run for a ship that stands still, even far from any monster, and starts another', () => {
    const game = newGame(walledOff(1500, 10));
    times(11 / DT, () => game.step(STILL, 50, DT));
    expect(game.isOver).toBe(true);
    game.startRun();
    times(11 / DT, (frame) => game.step({ x: 0, y: Math.sign(Math.cos(frame / 20)) }, 50, DT));
    expect(game.isOver).toBe(false);
  });
});

it("the hand-written grid does all of a frame's work, and gets nearfield's answers", () => {
  const game = newGame(createLevel(20_000, 'galaxy', 2000));
  const grid = new HandGrid(game.level, game.gun.bullets);
  const seen = { hits: 0, stops: 0, contacts: 0 };
  const largestGap = (a, b) =>
    a.reduce((most, it, i) => Math.max(most, it === b[i] ? 0 : Math.abs(it - b[i])), 0);
  for (let frame = 0; frame < 90; frame++) {
    game.step({ x: 1, y: 0 }, 300, DT);
    const { monsters, nearest, crowding, contacts, clearances, hits } = game.queries;
    grid.copy(monsters);
    grid.run(game.player, 300);

    const distanceOf = (id) =>
      Math.hypot(monsters.positions[2 * id] - game.player.x, monsters.positions[2 * id + 1] - game.player.y);
    expect(largestGap(nearest.distances, Array.from(grid.nearest.subarray(0, 300), distanceOf))).toBeLessThan(
      0.001,
    );
    expect(largestGap(crowding.pushes, grid.pushes)).toBeLessThan(0.01);
    // Rounding may decide a pair that only just touches.
    expect(crowding.counts.filter((count, id) => count !== grid.counts[id]).length).toBeLessThanOrEqual(4);

    const moved = new Float32Array(grid.wallPushes.length);
    game.swarm.leaveWalls({ positions: moved }, contacts);
    expect(largestGap(moved, grid.wallPushes)).toBeLessThan(0.01);
    expect(largestGap(clearances, grid.clearances)).toBeLessThan(0.01);
    const rows = times(hits.count, (bullet) => [
      ...hits.ids.subarray(hits.offset(bullet), hits.offset(bullet + 1)),
    ]);
    expect([...grid.hits]).toEqual(rows.flatMap((row) => times(PIERCE, (i) => row[i] ?? -1)));
    seen.hits += hits.ids.length;
    seen.stops += clearances.filter(Number.isFinite).length;
    seen.contacts += contacts.count;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
