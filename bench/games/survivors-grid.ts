/** The survivors game on hand-written grids: one of circles for the monsters, and a fixed one for the walls. */
import { CircleGrid, Level } from '../grids/circle-grid.js';
import { ARENA_SIDE, BULLET, Survivors, type Arena, type Movers } from './survivors.js';

const WALL_CELL = 64;
/** A tower looks this far, then twice as far, and so on, since its target is usually close. */
const FIRST_LOOK = 16;

export class GridSurvivors extends Survivors {
  private readonly grid: CircleGrid;
  private readonly wallCells = new Level(ARENA_SIDE, WALL_CELL, 0, 0);
  /** Each wall is listed in every cell under its bounds. Cell `c`'s list starts at `wallStarts[c]`. */
  private readonly wallStarts: Int32Array;
  private readonly wallLists: Int32Array;
  /** Room for one query's candidates, and what they are ordered by. */
  private readonly found: Uint32Array;
  private readonly keys: Float64Array;

  constructor(arena: Arena, movers: Movers, cellSize: number) {
    super(arena, movers);
    this.grid = new CircleGrid(arena.radii, ARENA_SIDE, cellSize);
    this.found = new Uint32Array(arena.radii.length + 1);
    this.keys = new Float64Array(arena.radii.length + 1);

    const cells = this.wallCells;
    const lists = Array.from({ length: cells.side ** 2 }, (): number[] => []);
    for (let wall = 0; wall < arena.walls.length / 4; wall++) {
      const [x0, y0, x1, y1] = arena.walls.slice(4 * wall, 4 * wall + 4).map((it) => cells.line(it));
      for (let row = Math.min(y0, y1); row <= Math.max(y0, y1); row++) {
        for (let column = Math.min(x0, x1); column <= Math.max(x0, x1); column++)
          lists[row * cells.side + column].push(wall);
      }
    }
    this.wallLists = Int32Array.from(lists.flat());
    this.wallStarts = new Int32Array(lists.length + 1);
    lists.forEach(({ length }, cell) => (this.wallStarts[cell + 1] = this.wallStarts[cell] + length));
  }

  protected update(): void {
    this.grid.build(this.movers.positions);
  }

  protected separateMonsters(): void {
    const { grid } = this;
    const { fine, coarse, starts, circles, ids, ranges } = grid;
    const firstLarge = starts[coarse.first];
    for (let slot = 0; slot < ids.length; slot++) {
      const x = circles[3 * slot];
      const y = circles[3 * slot + 1];
      const radius = circles[3 * slot + 2];
      const level = slot < firstLarge ? fine : coarse;
      const cell = level.cell(x, y);
      // Half of the neighbouring cells on its own level; a large one also looks for the small ones under it.
      let count = this.touching(x, y, radius, slot + 1, starts[cell + 2], 0);
      count = this.touching(
        x,
        y,
        radius,
        starts[cell + level.side - 1],
        starts[cell + level.side + 2],
        count,
      );
      if (level === coarse) {
        const length = grid.searchLevel(fine, x, y, radius, radius, 0);
        for (let i = 0; i < length; i += 2)
          count = this.touching(x, y, radius, ranges[i], ranges[i + 1], count);
      }
      for (let i = 0; i < count; i++) {
        const other = this.found[i];
        const dx = x - circles[3 * other];
        const dy = y - circles[3 * other + 1];
        this.pushApart(ids[slot], ids[other], dx, dy, radius, circles[3 * other + 2]);
      }
    }
  }

  protected keepOutOfWalls(): void {
    const { circles, ids, ranges } = this.grid;
    const { walls } = this.arena;
    for (let wall = 0; wall < walls.length / 4; wall++) {
      const halfX = (walls[4 * wall + 2] - walls[4 * wall]) / 2;
      const halfY = (walls[4 * wall + 3] - walls[4 * wall + 1]) / 2;
      const length = this.grid.search(
        walls[4 * wall] + halfX,
        walls[4 * wall + 1] + halfY,
        Math.abs(halfX),
        Math.abs(halfY),
      );
      for (let i = 0; i < length; i += 2) {
        for (let slot = ranges[i], end = ranges[i + 1]; slot < end; slot++) {
          this.pushOut(wall, ids[slot], circles[3 * slot], circles[3 * slot + 1], circles[3 * slot + 2]);
        }
      }
    }
  }

  protected flyBullets(): void {
    for (let bullet = 0; bullet < this.movers.bullets.length / 4; bullet++) this.fly(bullet);
  }

  protected aimTowers(): void {
    for (let tower = 0; tower < this.targets.length; tower++) this.targets[tower] = this.target(tower);
  }

  protected watchAuras(): void {
    const { found } = this;
    const { positions } = this.movers;
    const { auras } = this.arena;
    for (let aura = 0; aura < auras.length; aura++) {
      const count = this.within(positions[2 * aura], positions[2 * aura + 1], auras[aura]);
      for (let i = 0; i < count; i++) found[i] = this.grid.ids[found[i]];
      this.changes.track(aura, found, count);
    }
  }

  private fly(bullet: number): void {
    const { found, keys } = this;
    const { circles, ids, ranges } = this.grid;
    const { bullets } = this.movers;
    const x = bullets[4 * bullet];
    const y = bullets[4 * bullet + 1];
    const dx = bullets[4 * bullet + 2];
    const dy = bullets[4 * bullet + 3];
    const flight = BULLET.flight * this.clearShare(x, y, dx * BULLET.flight, dy * BULLET.flight);
    const halfX = (dx * flight) / 2;
    const halfY = (dy * flight) / 2;
    const length = this.grid.search(
      x + halfX,
      y + halfY,
      Math.abs(halfX) + BULLET.radius,
      Math.abs(halfY) + BULLET.radius,
    );
    let count = 0;
    for (let i = 0; i < length; i += 2) {
      for (let slot = ranges[i], end = ranges[i + 1]; slot < end; slot++) {
        const toX = circles[3 * slot] - x;
        const toY = circles[3 * slot + 1] - y;
        const reach = circles[3 * slot + 2] + BULLET.radius;
        const across = toX * dy - toY * dx;
        if (across * across > reach * reach) continue;
        const along = toX * dx + toY * dy;
        const depth = Math.sqrt(reach * reach - across * across);
        if (along + depth < 0 || along - depth > flight) continue;
        // Monsters that the bullet starts inside come first, in the order of their ids.
        const entry = along > depth ? along - depth : ids[slot] - ids.length;
        let at = count++;
        for (; at > 0 && keys[at - 1] > entry; at--) {
          keys[at] = keys[at - 1];
          found[at] = found[at - 1];
        }
        keys[at] = entry;
        found[at] = ids[slot];
      }
    }
    for (let i = 0; i < Math.min(count, BULLET.pierces); i++)
      this.struck[bullet * BULLET.pierces + i] = found[i];
  }

  private target(tower: number): number {
    const { circles, ids } = this.grid;
    const { towers } = this.arena;
    const x = towers[3 * tower];
    const y = towers[3 * tower + 1];
    const range = towers[3 * tower + 2];
    for (let look = FIRST_LOOK; look < 2 * range; look *= 2) {
      const count = this.within(x, y, Math.min(look, range));
      let best = -1;
      let least = Infinity;
      for (let i = 0; i < count; i++) {
        const slot = this.found[i];
        const dx = circles[3 * slot] - x;
        const dy = circles[3 * slot + 1] - y;
        const distance = Math.sqrt(dx * dx + dy * dy);
        const gap = distance - circles[3 * slot + 2];
        // Monsters that stand on the tower come first, in the order of their centres.
        const key = gap > 0 ? gap : distance - ARENA_SIDE;
        if (key >= least || this.clearShare(x, y, dx, dy) < 1) continue;
        least = key;
        best = ids[slot];
      }
      if (best >= 0) return best;
    }
    return -1;
  }

  /** Leaves in `found` the slots that touch a circle, and returns how many. */
  private within(x: number, y: number, radius: number): number {
    const { ranges } = this.grid;
    const length = this.grid.search(x, y, radius, radius);
    let count = 0;
    for (let i = 0; i < length; i += 2) count = this.touching(x, y, radius, ranges[i], ranges[i + 1], count);
    return count;
  }

  /** The same for one range of slots, adding to the first `count` of `found`. */
  private touching(x: number, y: number, radius: number, slot: number, end: number, count: number): number {
    const { found } = this;
    const { circles } = this.grid;
    for (; slot < end; slot++) {
      const dx = circles[3 * slot] - x;
      const dy = circles[3 * slot + 1] - y;
      const reach = circles[3 * slot + 2] + radius;
      found[count] = slot;
      count += +(dx * dx + dy * dy <= reach * reach);
    }
    return count;
  }

  /** The share of a move that comes before the first wall. */
  private clearShare(x: number, y: number, dx: number, dy: number): number {
    const { wallCells: cells, wallStarts, wallLists } = this;
    const left = cells.line(dx < 0 ? x + dx : x);
    const right = cells.line(dx < 0 ? x : x + dx) + 1;
    let share = 1;
    for (
      let row = cells.line(dy < 0 ? y + dy : y), last = cells.line(dy < 0 ? y : y + dy);
      row <= last;
      row++
    ) {
      for (
        let i = wallStarts[row * cells.side + left], end = wallStarts[row * cells.side + right];
        i < end;
        i++
      ) {
        share = Math.min(share, this.crossing(wallLists[i], x, y, dx, dy));
      }
    }
    return share;
  }
}
