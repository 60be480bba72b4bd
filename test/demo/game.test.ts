// The demo's rules, and its hand-written rival, without a browser.
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Game } from '../../examples/demo/game/game.js';
import { createLevel } from '../../examples/demo/game/level.js';
import { SHIP_RADIUS } from '../../examples/demo/game/player.js';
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
  const outline = [
    [x - 4, -1000],
    [x + 4, -1000],
    [x + 4, 1000],
    [x - 4, 1000],
  ];
  return { homes, monsterRadius: 3.5, walls: [outline] };
}

/** The distance from a point to a polygon, by plain geometry. It is negative inside. */
function gapTo(outline, x, y) {
  let [gap, sign] = [Infinity, 1];
  outline.forEach(([ax, ay], i) => {
    const [bx, by] = outline[(i + 1) % outline.length];
    const [dx, dy] = [bx - ax, by - ay];
    const along = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0), 1);
    gap = Math.min(gap, Math.hypot(ax + along * dx - x, ay + along * dy - y));
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) sign = -sign;
  });
  return sign * gap;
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
    expect(game.player.x).toBeCloseTo(56 - SHIP_RADIUS, 1);
    expect(Math.min(...xs)).toBeCloseTo(64 + 3.5, 1);
  });

  it('slides a monster and the ship along a wall', () => {
    const game = newGame({ ...walledOff(60, 1), homes: Float32Array.of(68, 130) });
    times(90, () => game.step({ x: 0.6, y: 0.8 }, 1, DT));
    const [x, y] = game.queries.monsters.positions;
    expect(game.player.x).toBeCloseTo(56 - SHIP_RADIUS, 1);
    expect(game.player.y).toBeGreaterThan(350);
    expect(x).toBeCloseTo(64 + 3.5, 1);
    expect(y).toBeGreaterThan(140);
  });

  // The smaller radius is that of the largest horde, whose monsters can move further than they are wide.
  it.each([3.5, 1.4])(
    'lets neither the ship nor a monster of radius %f into a polygon, slides few, and brings back the dead',
    (radius) => {
      const whole = createLevel(released.simd, 60_000, 'uniform', 2000);
      const isCentral = (point, reach) => Math.hypot(...point) < reach;
      const homes = times(60_000, (id) => [...whole.homes.subarray(2 * id, 2 * id + 2)]).filter((it) =>
        isCentral(it, 350),
      );
      const walls = whole.walls.filter(([corner]) => isCentral(corner, 450));
      const game = newGame({ homes: Float32Array.from(homes.flat()), monsterRadius: radius, walls });
      const leastGap = (x, y) =>
        walls.reduce(
          (least, it) =>
            Math.abs(it[0][0] - x) > 70 || Math.abs(it[0][1] - y) > 70
              ? least
              : Math.min(least, gapTo(it, x, y)),
          Infinity,
        );
      let [monsterGap, shipGap, mostSlides] = [Infinity, Infinity, 0];
      for (let frame = 0; frame < 200; frame++) {
        if (frame % 20 === 10) game.switchIndex(released.simd, frame % 40 === 10 ? 'bvh' : 'grid');
        game.step({ x: Math.cos(frame / 25), y: Math.sin(frame / 25) }, 500, DT);
        const { positions } = game.queries.monsters;
        for (let i = 0; i < positions.length; i += 2)
          monsterGap = Math.min(monsterGap, leastGap(positions[i], positions[i + 1]));
        shipGap = Math.min(shipGap, leastGap(game.player.x, game.player.y));
        mostSlides = Math.max(mostSlides, game.queries.moves.count);
      }
      expect(monsterGap).toBeCloseTo(radius, 1);
      expect(shipGap).toBeCloseTo(SHIP_RADIUS, 1);
      // Some of the dead have come back, so where they do has been checked too.
      expect(game.best - game.swarm.dead).toBeGreaterThan(20);
      expect(mostSlides).toBeLessThan(homes.length / 4);
    },
  );

  it('keeps the whole horde apart, far from the ship too', () => {
    const game = newGame(createLevel(released.simd, 20_000, 'clumps', 0));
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
  const game = newGame(createLevel(released.simd, 20_000, 'galaxy', 2000));
  const grid = new HandGrid(game.level, game.gun.bullets);
  const seen = { hits: 0, stops: 0, slides: 0 };
  const largestGap = (a, b) =>
    a.reduce((most, it, i) => Math.max(most, it === b[i] ? 0 : Math.abs(it - b[i])), 0);
  for (let frame = 0; frame < 60; frame++) {
    game.step({ x: 1, y: 0 }, 300, DT);
    const { monsters, nearest, crowding, nearWalls, moves, clearances, hits } = game.queries;
    const { slides } = game.strides;
    // It pushes out of walls where nearfield sweeps, so the two part ways a little at corners.
    grid.walls.slide(slides, grid.monsters);
    const ends = [...slides.ids].flatMap((id) => [...grid.monsters.positions.subarray(2 * id, 2 * id + 2)]);
    expect(ends.filter((it, i) => Math.abs(it - moves.positions[i]) > 0.25).length).toBeLessThanOrEqual(
      0.1 * ends.length,
    );
    expect(largestGap(ends, moves.positions)).toBeLessThan(game.level.monsterRadius);

    grid.copy(monsters);
    grid.run({ ...slides, ids: [] }, game.player, 300);

    const distanceOf = (id) =>
      Math.hypot(monsters.positions[2 * id] - game.player.x, monsters.positions[2 * id + 1] - game.player.y);
    expect(largestGap(nearest.distances, Array.from(grid.nearest.subarray(0, 300), distanceOf))).toBeLessThan(
      0.001,
    );
    expect(largestGap(crowding.pushes, grid.pushes)).toBeLessThan(0.01);
    // Rounding may decide a pair that only just touches.
    expect(crowding.counts.filter((count, id) => count !== grid.counts[id]).length).toBeLessThanOrEqual(4);

    expect(Math.abs(grid.walls.nearCount - nearWalls.count)).toBeLessThanOrEqual(4);
    expect(largestGap(clearances, grid.clearances)).toBeLessThan(0.01);
    const rows = times(hits.count, (bullet) => [
      ...hits.ids.subarray(hits.offset(bullet), hits.offset(bullet + 1)),
    ]);
    expect([...grid.hits]).toEqual(rows.flatMap((row) => times(PIERCE, (i) => row[i] ?? -1)));
    seen.hits += hits.ids.length;
    seen.stops += clearances.filter(Number.isFinite).length;
    seen.slides += moves.count;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
});
