// Looking inside an index.

import { CellField, Stat } from '../../assembly/protocol.js';
import { type Config, STRUCTURE_NAMES } from '../check/config.js';
import type { Request } from '../check/request.js';
import type { Block } from '../runtime/block.js';
import type { Cell, CellContents, Stats } from '../types/spatial-index.js';

/** Runs a kernel call that posts cell records. */
function receiveCells(
  { kernel, config }: Block,
  run: () => void,
  take: (cell: Cell, coords: () => number[]) => void,
): void {
  const vector = (from: Int32Array | Float32Array, at: number): number[] =>
    config.dims === 2 ? [from[at] + 0, from[at + 1] + 0] : [from[at] + 0, from[at + 1] + 0, from[at + 2] + 0];

  kernel.receiver = {
    receive(_, { whole: { buffer, byteOffset } }, words) {
      const ints = new Int32Array(buffer, byteOffset, words);
      const floats = new Float32Array(buffer, byteOffset, words);
      for (let at = 0; at < words; at += CellField.End) {
        const cell = {
          min: vector(floats, at + CellField.Min),
          max: vector(floats, at + CellField.Max),
          depth: ints[at + CellField.Depth],
          count: ints[at + CellField.Count],
          leaf: ints[at + CellField.Leaf] !== 0,
        };
        take(cell, () => vector(ints, at + CellField.Coords));
      }
    },
  };
  try {
    run();
  } finally {
    kernel.receiver = undefined;
  }
}

function isGrid(block: Block): boolean {
  return block.statistic(Stat.IsGrid) !== 0;
}

export function listCells(block: Block): Cell[] {
  const cells: Cell[] = [];
  receiveCells(
    block,
    () => block.exports.cells(block.kernel.context, block.address),
    (cell) => cells.push(cell),
  );
  return cells;
}

export function findCell(block: Block, request: Request): CellContents | null {
  request.send(block.kernel);
  const hasCoords = isGrid(block);
  let found: (Cell & { coords?: number[] }) | undefined;
  receiveCells(
    block,
    () => block.exports.cellAt(block.kernel.context, block.address),
    (cell, coords) => (found = hasCoords ? { ...cell, coords: coords() } : cell),
  );
  return found ? { ...found, ids: block.kernel.ids.whole.slice(0, found.count) } : null;
}

export function structureInUse(block: Block): Stats['structure'] {
  return STRUCTURE_NAMES[block.statistic(Stat.Structure)] as Stats['structure'];
}

export function initialStructure({ structure }: Config): Stats['structure'] {
  const name = STRUCTURE_NAMES[structure];
  return name === 'auto' ? 'brute-force' : name;
}

export function readStats(block: Block): Stats {
  return {
    structure: structureInUse(block),
    size: block.statistic(Stat.Size),
    nodes: block.statistic(Stat.Cells),
    depth: block.statistic(Stat.Depth),
    ...(isGrid(block) && { cellSize: block.exports.cellSize(block.address) }),
    bytes: block.bytes,
    tested: block.statistic(Stat.Tested),
  };
}
