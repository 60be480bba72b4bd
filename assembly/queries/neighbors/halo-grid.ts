// A small grid that is fitted to one halo, and that the halo and its askers are sorted into.
//
// Its rows are as high as the k nearest reach at the halo's density, and are cut finely along their length. So four askers
// that follow each other in a row find their nearest in three short ranges of the halo, or nine in 3D: see window.ts.

import { F, Floats, I, LANES, M } from 'lanes';
import { Box, spacingIn } from '../../base/box';
import { MAX_HALO_CELLS } from '../../base/limits';
import { LARGEST, TINY, fastMax, fastMin, fromBits, nthRoot, unitBall } from '../../base/numbers';
import { Reals, Words, clearWords, gatherWords } from '../../base/pointer';
import { Context } from '../../context/context';
import { countLabels, findStarts, placeByLabel } from '../../select/counting';
import { Columns } from '../../store/columns';
import { Batch } from '../batch';
import { UNSORTED_HALO, closeHalo } from './halo';
import { ASKER_CELLS, CELL_STARTS, HALO_GRID, stateAt } from './memory';
import { reachOf } from './reach';

/** Cells along a row for each time its height. */
export const STEPS: f32 = 4;

/** The sorted askers' cells, by slot of the item buffer. */
@inline export function askerCellsOf(ctx: Context): Words {
  return stateAt<Words>(ctx, ASKER_CELLS);
}

/** Cell `c` has the halo's slots from `cellStarts[c]` to `cellStarts[c + 1]`. The one after the last has the oversized. */
@inline export function cellStartsOf(ctx: Context): Words {
  return stateAt<Words>(ctx, CELL_STARTS);
}

/** One of the grid's directions: along its rows, across them, and in 3D across their planes. */
@unmanaged
export class Direction {
  axis: i32;
  origin: f32;
  cellsPerUnit: f32;
  cells: i32;
  /** The greatest half-extent on this axis of an item that is not oversized. */
  largestHalf: f32;

  /** Where items are, in cells from the origin. It is monotonic, which is what makes a range of cells complete. */
  @inline place(x: Floats): Floats {
    return F.mul(F.sub(x, F.splat(this.origin)), F.splat(this.cellsPerUnit));
  }
}

@unmanaged
export class HaloGrid {
  rowHeight: f32;
  cells: i32;
  haloSize: i32;

  /** By axis, the usual half-extent of the halo's items. */
  @inline get usualHalves(): Reals {
    return changetype<Reals>(this.direction(3));
  }

  @inline direction(i: i32): Direction {
    return changetype<Direction>(changetype<usize>(this) + offsetof<HaloGrid>() + i * offsetof<Direction>());
  }
}

@inline export function haloGridOf(ctx: Context): HaloGrid {
  return stateAt<HaloGrid>(ctx, HALO_GRID);
}

/** How many items a ball should have on average, so that it seldom has fewer than k. */
@inline export function ballCount(batch: Batch): f32 {
  return <f32>batch.k + 1.6 * sqrt(<f32>batch.k) + 1;
}

/** About the geometric mean: the mean of the floats' bits, which is the same in any order of adding. */
function usualHalf(ctx: Context, axis: i32, count: i32): f32 {
  const least = F.splat(haloGridOf(ctx).rowHeight / 16);
  let total = I.splat(0);
  for (let item = 0; item < count; item += LANES) {
    const bits = F.bits(F.max(least, ctx.haloBuffer.halfExtents(UNSORTED_HALO + item, axis)));
    total = I.add(total, I.choose(M.first(count - item), I.shiftRight(bits, 12), I.splat(0)));
  }
  return fromBits((I.sum(total) / max(count, 1)) << 12);
}

/** Cells are longer on an axis along which the items are. */
@inline function heightOn(ctx: Context, axis: i32): f32 {
  const haloGrid = haloGridOf(ctx);
  const shortest = fastMin(
    fastMin(haloGrid.usualHalves[0], haloGrid.usualHalves[1]),
    haloGrid.usualHalves[ctx.itemBuffer.dims - 1],
  );
  return haloGrid.rowHeight + 2 * (haloGrid.usualHalves[axis] - shortest);
}

/** Sets the number of cells in each direction, and returns their product. */
function cutIntoCells(ctx: Context, box: Box, dims: i32): f32 {
  const haloGrid = haloGridOf(ctx);
  let along = 0;
  for (let axis = 1; axis < dims; axis++)
    if (box.side(axis) / heightOn(ctx, axis) > box.side(along) / heightOn(ctx, along)) along = axis;
  let cells: f32 = 1;
  haloGrid.direction(2).cells = 1;
  for (let i = 0; i < dims; i++) {
    const direction = haloGrid.direction(i);
    const axis = (direction.axis = (along + i) % dims);
    direction.origin = box.lo[axis];
    direction.cellsPerUnit = (i ? 1 : STEPS) / heightOn(ctx, axis);
    direction.cells = <i32>fastMin(box.side(axis) * direction.cellsPerUnit, <f32>MAX_HALO_CELLS) + 1;
    direction.largestHalf = 0;
    cells *= <f32>direction.cells;
  }
  return cells;
}

/** Fits the grid to a halo of `size` items within `distance` of `ctx.probeBounds`. Others go in its outermost cells. */
export function fitHaloGrid(ctx: Context, batch: Batch, size: i32, distance: f32): void {
  const haloGrid = haloGridOf(ctx);
  const dims = ctx.itemBuffer.dims;
  const box = ctx.region;
  for (let axis = 0; axis < dims; axis++) {
    box.lo[axis] = ctx.probeBounds.lo[axis] - fastMin(distance, LARGEST);
    box.hi[axis] = ctx.probeBounds.hi[axis] + fastMin(distance, LARGEST);
  }
  const spacing = spacingIn(box, dims, max(size, 1));
  const height = fastMin(spacing * nthRoot(ballCount(batch) / unitBall(dims), dims), 1.1 * batch.maxDistance);
  haloGrid.rowHeight = fastMax(fastMax(height, spacing), 4096 * TINY);
  haloGrid.haloSize = size;
  for (let axis = 0; axis < dims; axis++)
    haloGrid.usualHalves[axis] = reachOf(ctx).isBySizes ? usualHalf(ctx, axis, size) : 0;
  let cells = cutIntoCells(ctx, box, dims);
  for (; cells > <f32>MAX_HALO_CELLS; cells = cutIntoCells(ctx, box, dims)) haloGrid.rowHeight *= 1.25;
  haloGrid.cells = <i32>cells;
}

function findCells(ctx: Context, columns: Columns, start: i32, count: i32, cells: Words): void {
  clearWords(cells, count);
  for (let i = columns.dims - 1; i >= 0; i--) {
    const direction = haloGridOf(ctx).direction(i);
    const coordinates = columns.field(direction.axis).from(start);
    const last = F.splat(<f32>(direction.cells - 1));
    const stride = I.splat(direction.cells);
    for (let item = 0; item < count; item += LANES) {
      const cell = F.toInts(F.min(F.max(F.splat(0), direction.place(F.load(coordinates.at(item)))), last));
      I.store(cells.at(item), I.add(I.mul(I.load(cells.at(item)), stride), cell));
    }
  }
}

/** Gives the few solids that are far larger than the rest a cell of their own, which every asker looks at. */
function setOversizedApart(ctx: Context, count: i32, cells: Words): void {
  const haloGrid = haloGridOf(ctx);
  for (let i = 0; i < ctx.haloBuffer.dims; i++) {
    const direction = haloGrid.direction(i);
    const limit = F.splat(2 * haloGrid.usualHalves[direction.axis] + haloGrid.rowHeight / 8);
    let largest = F.splat(0);
    for (let item = 0; item < count; item += LANES) {
      const half = F.choose(
        M.first(count - item),
        ctx.haloBuffer.halfExtents(UNSORTED_HALO + item, direction.axis),
        largest,
      );
      const isOversized = F.less(limit, half);
      largest = F.choose(isOversized, largest, F.max(largest, half));
      I.store(cells.at(item), I.choose(isOversized, I.splat(haloGrid.cells), I.load(cells.at(item))));
    }
    direction.largestHalf = F.greatest(largest);
  }
}

/** Lists the numbers from `first` on in the order of their cells, and returns the most that a cell has. */
function sortByCell(ctx: Context, cells: Words, count: i32, first: i32, order: Words): i32 {
  const cellStarts = cellStartsOf(ctx);
  const haloGrid = haloGridOf(ctx);
  // Counted one entry on, each cell's end is left where the next one's start belongs.
  const cursors = cellStarts.from(1);
  clearWords(cellStarts, haloGrid.cells + 2);
  countLabels(cells, count, cursors);
  const fullest = findStarts(cursors, haloGrid.cells + 1, 0);
  placeByLabel(cells, count, cursors, order, first);
  return fullest;
}

/** Copies the first `size` slots of the item buffer, in order, to those from `to`. Returns the most that a cell has. */
export function sortAskers(ctx: Context, size: i32, to: i32): i32 {
  // These arrays are free between searches, and are longer than any halo.
  const cells = ctx.candidates.spareKeys;
  const order = ctx.candidates.spareIds;
  findCells(ctx, ctx.itemBuffer, 0, size, cells);
  const fullest = sortByCell(ctx, cells, size, 0, order);
  ctx.itemBuffer.gather(to, ctx.itemBuffer, order, size);
  gatherWords(askerCellsOf(ctx).from(to), cells, order, size);
  return fullest;
}

/** Copies the halo, in order, to the first slots of its buffer. */
export function sortHalo(ctx: Context): void {
  const haloBuffer = ctx.haloBuffer;
  const size = haloGridOf(ctx).haloSize;
  const cells = ctx.candidates.spareKeys;
  const order = ctx.candidates.spareIds;
  findCells(ctx, haloBuffer, UNSORTED_HALO, size, cells);
  if (reachOf(ctx).isBySizes) setOversizedApart(ctx, size, cells);
  sortByCell(ctx, cells, size, UNSORTED_HALO, order);
  gatherWords(haloBuffer.ids, haloBuffer.ids, order, size);
  for (let field = 0; field < haloBuffer.fields; field++)
    gatherWords(haloBuffer.column(field), haloBuffer.column(field), order, size);
  closeHalo(ctx, 0, size);
}
