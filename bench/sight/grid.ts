/** The `sight` row by hand: a grid for each team, searched nearest cell first through the cells that a cone can reach. */
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { HALF_ANGLE } from '../scenes/units.js';
import { Blockers } from './blockers.js';

function octantOf(x: number, y: number): number {
  return +(x < 0) | (+(y < 0) << 1) | (+(Math.abs(x) < Math.abs(y)) << 2);
}

/**
 * The cells that a unit may see into when it faces within an octant of `bearing`, nearest first. Each is three numbers:
 * the least squared distance in cells, and the steps along x and y.
 */
function cellsToward(bearing: number, reach: number): Int32Array {
  const turnTo = (x: number, y: number, from: number): number =>
    Math.atan2(y * Math.cos(from) - x * Math.sin(from), x * Math.cos(from) + y * Math.sin(from));
  const gap = (step: number): number => Math.max(Math.abs(step) - 1, 0) ** 2;
  const cells: number[][] = [];
  for (let most = Math.ceil(reach), y = -most; y <= most; y++) {
    for (let x = -most; x <= most; x++) {
      const least = gap(x) + gap(y);
      if (least > reach * reach) continue;
      // A step from anywhere in one cell to anywhere in another lies in a square two cells wide.
      const corners = [-1, 1].flatMap((i) => [-1, 1].map((j) => [x + i, y + j]));
      const turns = corners.filter(([i, j]) => i || j).map(([i, j]) => turnTo(i, j, Math.atan2(y, x)));
      const turn = turnTo(Math.cos(bearing), Math.sin(bearing), Math.atan2(y, x));
      const outside = Math.max(Math.min(...turns) - turn, turn - Math.max(...turns));
      if ((x === 0 && y === 0) || outside <= HALF_ANGLE + Math.PI / 8) cells.push([least, x, y]);
    }
  }
  const rank = ([, x, y]: number[]): number => Math.hypot(x, y) + Math.abs(turnTo(x, y, bearing)) / 8;
  return Int32Array.from(cells.sort((a, b) => a[0] - b[0] || rank(a) - rank(b)).flat());
}

export class GridSight implements Player {
  private readonly blockers: Blockers;
  private readonly tours: Int32Array[] = [];
  /** Empty cells on every side, so that a search needs no test of bounds. */
  private readonly margin: number;
  private readonly across: number;
  /** The first team's cells, and then the second's. */
  private readonly starts: Int32Array;
  private readonly cells: Int32Array;
  /** In the order of the cells. */
  private readonly ids: Int32Array;
  private readonly points: Float32Array;
  private readonly targets: Int32Array;

  constructor(
    private readonly world: World,
    private readonly cellSize: number,
  ) {
    const { side, walls } = world.scene.battle!;
    const { count, reach } = world.task;
    this.blockers = new Blockers(walls, side, cellSize);
    for (let bearing = Math.PI / 8; bearing < 2 * Math.PI; bearing += Math.PI / 4)
      this.tours[octantOf(Math.cos(bearing), Math.sin(bearing))] = cellsToward(bearing, reach / cellSize);
    this.margin = Math.ceil(reach / cellSize);
    this.across = Math.floor(side / cellSize) + 1 + 2 * this.margin;
    this.starts = new Int32Array(2 * this.across * this.across + 1);
    this.cells = new Int32Array(count);
    this.ids = new Int32Array(count);
    this.points = new Float32Array(2 * count);
    this.targets = new Int32Array(count);
  }

  run(): void {
    this.build();
    this.search();
  }

  answer(): Int32Array {
    return this.targets;
  }

  private build(): void {
    const { starts, cells, ids, points, across, margin } = this;
    const { positions } = this.world;
    const { teams } = this.world.scene.battle!;
    const scale = 1 / this.cellSize;
    starts.fill(0);
    for (let id = 0; id < cells.length; id++) {
      const row = teams[id] * across + margin + ((positions[2 * id + 1] * scale) | 0);
      starts[(cells[id] = row * across + margin + ((positions[2 * id] * scale) | 0))]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let id = 0; id < cells.length; id++) {
      const slot = --starts[cells[id]];
      ids[slot] = id;
      points[2 * slot] = positions[2 * id];
      points[2 * slot + 1] = positions[2 * id + 1];
    }
  }

  /** Units ask in the order of their cells, which keeps their enemies and walls in the cache. */
  private search(): void {
    const { starts, cells, ids, points, across, cellSize, blockers, tours, targets } = this;
    const { facings } = this.world.scene.battle!;
    const { reach } = this.world.task;
    const perTeam = across * across;
    const cellArea = cellSize * cellSize;
    const cosine = Math.cos(HALF_ANGLE);
    const signedSquare = cosine * Math.abs(cosine);
    for (let own = 0; own < ids.length; own++) {
      const id = ids[own];
      const x = points[2 * own];
      const y = points[2 * own + 1];
      const faceX = facings[2 * id];
      const faceY = facings[2 * id + 1];
      const home = cells[id] < perTeam ? cells[id] + perTeam : cells[id] - perTeam;
      const tour = tours[octantOf(faceX, faceY)];
      let best = reach * reach;
      let target = -1;
      for (let i = 0; i < tour.length && tour[i] * cellArea <= best; i += 3) {
        const cell = home + tour[i + 1] + tour[i + 2] * across;
        for (let slot = starts[cell], end = starts[cell + 1]; slot < end; slot++) {
          const dx = points[2 * slot] - x;
          const dy = points[2 * slot + 1] - y;
          const square = dx * dx + dy * dy;
          const ahead = dx * faceX + dy * faceY;
          // One branch for both tests, since neither alone can be predicted.
          if (+(square > best) | +(ahead * Math.abs(ahead) < signedSquare * square)) continue;
          if (blockers.block(x, y, dx, dy)) continue;
          best = square;
          target = ids[slot];
        }
      }
      targets[id] = target;
    }
  }
}
