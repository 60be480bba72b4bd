// The dungeon's rules, without a browser.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Game } from '../../examples/dungeon/game.js';
import { DUNGEON } from '../../examples/dungeon/level.js';
import { Random } from '../support/random.js';

const DT = 1 / 60;
const RIGHT = { x: 1, y: 0 };
const ROOM = [-500, -500, 500, -500, 500, 500, -500, 500];
/** Across the x axis. */
const SCREEN = [50, -200, 52, -200, 52, 200, 50, 200];
const FAR_GEM = { x: -450, y: -450 };

const newGame = (level) =>
  new Game({ walls: [ROOM], start: { x: 0, y: 0 }, enemies: [], gems: [FAR_GEM], zones: [], ...level });

function play(game, seconds, controls = {}, dt = DT) {
  for (let i = 0; i < Math.round(seconds / dt); i++)
    game.step(dt, { move: { x: 0, y: 0 }, aim: { x: 999, y: 0 }, fire: false, ...controls });
}

/** Whether a step crosses any side of a polygon. */
function crosses(from, to, polygon) {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const corner = (i) => ({ x: polygon[i % polygon.length], y: polygon[(i + 1) % polygon.length] });
  for (let i = 0; i < polygon.length; i += 2) {
    const [a, b] = [corner(i), corner(i + 2)];
    if (side(a, b, from) !== side(a, b, to) && side(from, to, a) !== side(from, to, b)) return true;
  }
  return false;
}

describe('the player', () => {
  it('slides along a wall', () => {
    const game = newGame({ walls: [ROOM, SCREEN] });
    play(game, 1, { move: { x: 1, y: 1 } });
    expect([game.player.x, game.player.y]).toEqual([expect.closeTo(38, 1), expect.closeTo(120.2, 1)]);
  });

  it('never crosses a wall of the dungeon', () => {
    const game = new Game({ ...DUNGEON, enemies: [], gems: [FAR_GEM] });
    const random = new Random(1);
    let furthest = 0;
    for (let turn = 0; turn < 300; turn++) {
      const move = { x: random.real() - 0.5, y: random.real() - 0.5 };
      for (let i = 0; i < 30; i++) {
        const from = { ...game.player };
        play(game, 0.05, { move }, 0.05);
        expect(DUNGEON.walls.some((polygon) => crosses(from, game.player, polygon))).toBe(false);
        furthest = Math.max(furthest, game.player.x);
      }
    }
    expect(furthest).toBeGreaterThan(800);
  });

  it('takes gems, and wins with the last', () => {
    const game = newGame({ gems: [100, 200].map((x) => ({ x, y: 0 })) });
    play(game, 0.7, { move: RIGHT });
    expect([game.space.gems.size, game.state]).toEqual([1, 'playing']);
    play(game, 0.7, { move: RIGHT });
    expect([game.space.gems.size, game.state]).toEqual([0, 'won']);
  });

  it('heals only while in a pool', () => {
    const game = newGame({ zones: [{ x: 100, y: 0, radius: 30, kind: 'pool' }] });
    game.player.health = 10;
    play(game, 0.3, { move: RIGHT });
    expect([game.player.isIn('pool'), game.player.health]).toEqual([false, 10]);
    play(game, 0.3, { move: RIGHT });
    expect(game.player.isIn('pool')).toBe(true);
    play(game, 0.5, { move: RIGHT });
    const { health } = game.player;
    expect(health).toBeGreaterThan(20);
    play(game, 1);
    expect([game.player.isIn('pool'), game.player.health]).toEqual([false, health]);
  });

  it('is slow only while in a swamp', () => {
    const game = newGame({ zones: [{ x: 100, y: 0, radius: 30, kind: 'swamp' }] });
    const speeds = new Array(120).fill(0).map(() => {
      const { x } = game.player;
      play(game, DT, { move: RIGHT });
      return Math.round((game.player.x - x) / DT);
    });
    expect(speeds.filter((speed, i) => speed !== speeds[i - 1])).toEqual([170, 70, 170]);
  });
});

describe('an enemy', () => {
  const watching = { x: 120, y: 0, angle: Math.PI };

  it.each([
    ['behind a wall', { walls: [ROOM, SCREEN], enemies: [watching] }],
    ['facing away', { enemies: [{ ...watching, angle: 0 }] }],
    ['too far off', { enemies: [{ ...watching, x: 300 }] }],
  ])('does not chase when %s', (_, level) => {
    const game = newGame(level);
    play(game, 1);
    expect([...game.space.enemies]).toMatchObject([{ x: level.enemies[0].x, y: 0, goal: undefined }]);
  });

  it('chases a player that it sees, and bites until the game is lost', () => {
    const game = newGame({ enemies: [watching] });
    play(game, 0.5);
    expect([...game.space.enemies][0].x).toBeLessThan(70);
    expect(game.player.health).toBe(100);
    play(game, 3);
    expect([game.player.health, game.state]).toEqual([0, 'lost']);
  });

  it('keeps apart from another', () => {
    const game = newGame({ enemies: [300, 301].map((x) => ({ x, y: 0, angle: 0 })) });
    play(game, 1);
    const [one, other] = game.space.enemies;
    expect(other.x - one.x).toBeGreaterThan(25);
  });

  it.each([
    ['dies of bullets', [ROOM], []],
    ['is safe from bullets behind a wall', [ROOM, SCREEN], [2]],
  ])('%s', (_, walls, healths) => {
    for (const dt of [DT, 0.25]) {
      const game = newGame({ walls, enemies: [{ x: 140, y: 0, angle: 0 }] });
      play(game, 1, { fire: true }, dt);
      play(game, 1);
      expect([...game.space.enemies].map((it) => it.health)).toEqual(healths);
      expect(game.bullets.size).toBe(0);
    }
  });
});

it('leaves a player who waits at the start in peace', () => {
  const game = new Game(DUNGEON);
  play(game, 10);
  expect([game.state, game.player.health]).toEqual(['playing', 100]);
});

it('has at most 40 lines of spatial code', () => {
  const source = readFileSync(new URL('../../examples/dungeon/space.ts', import.meta.url), 'utf8');
  expect(source.trimEnd().split('\n').length).toBeLessThanOrEqual(40);
});
