// `cells`, `cellAt` and `stats`. Only a grid with given cells has cells that the manual fixes.
import type { Cell, CellContents, Stats } from 'nearfield';
import type { Report } from '../report.js';
import { CELL_SIZE, centreOf, COUNT, type World } from './worlds.js';

const holds = ({ min, max }: Cell, point: number[]) =>
  point.every((x, axis) => min[axis] <= x && x <= max[axis]);
const total = (cells: Cell[]) => cells.reduce((sum, cell) => sum + cell.count, 0);

export function lookInside(world: World, report: Report): void {
  const { index, format, variant, setup } = world;
  const check = (step: string, isTrue: boolean) => report.check(step, isTrue, variant);
  const centre = (id: number) => world.at(...centreOf(id)).map(Math.fround);
  const dims = setup.axes.length;

  const found = index.withinRadius(centre(1), 5).count;
  const stats: Stats = index.stats();
  const cells: Cell[] = index.cells();
  const isGrid = /grid|hash/.test(stats.structure);
  const isNamed = setup.structure !== undefined && setup.structure !== 'auto';
  report.answer('stats().size', stats.size, variant);
  check('stats().structure', isNamed ? stats.structure === setup.structure : `${stats.structure}` !== 'auto');
  check('stats().nodes', stats.nodes === cells.length);
  check('stats().depth', stats.depth === Math.max(...cells.map((cell) => cell.depth)));
  check('stats().cellSize', isGrid ? stats.cellSize! > 0 : stats.cellSize === undefined);
  check('stats().bytes', stats.bytes >= index.positions.byteLength + index.layers.byteLength);
  check('stats().tested', Number.isInteger(stats.tested) && stats.tested >= found);

  check(
    'cells have dims numbers',
    cells.every(({ min, max }) => min.length === dims && max.length === dims),
  );
  check('leaves hold each item once', total(cells.filter((cell) => cell.leaf)) === COUNT);
  if (!isGrid) {
    check(
      'the root is first and holds every centre',
      cells[0].depth === 0 &&
        cells[0].count === COUNT &&
        [...index.ids()].every((id) => holds(cells[0], centre(id))),
    );
    check(
      'parents come first',
      cells.every(
        ({ depth }, i) =>
          i === 0 || cells.slice(0, i).some((above) => !above.leaf && above.depth === depth - 1),
      ),
    );
  }
  if (stats.structure === 'brute-force') check('a scan has one cell', cells.length === 1);

  const cell: CellContents | null = index.cellAt(centre(1));
  check(
    'cellAt gives a leaf that holds the point',
    cell !== null && cell.leaf && cell.count === cell.ids.length && holds(cell, centre(1)),
  );
  check('cellAt gives coords on grids', cell?.coords?.length === (isGrid ? dims : undefined));
  report.answer('cellAt far away', index.cellAt(world.at(1e9, 1e9, 1e9)), variant);

  if (setup.cellSize === CELL_SIZE && cell) {
    const step = `${format}: ${setup.structure}`;
    const listed = cells.map(({ min, max, count }) => `${min} ${max} ${count}`).sort();
    report.answer(`${step} cells`, [stats.cellSize, listed], variant);
    report.answer(`${step} cellAt`, [cell.coords, cell.min, cell.max, cell.ids.slice().sort()], variant);
  }
}
