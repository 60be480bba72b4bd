// A *window* is the cells of the halo's grid around four askers: as many as their counts say will hold the k nearest.

import { F, I, Ints } from 'lanes';
import { CellRange } from '../../base/box';
import { MAX_WINDOW_ROWS } from '../../base/limits';
import { fastMax, fastMin, nthRoot, paddedLanes, truncate, unitBall } from '../../base/numbers';
import { Words, words } from '../../base/pointer';
import { BUFFER_PITCH, Context } from '../../context/context';
import { keyOfSolid } from '../../predicates/near';
import { Batch } from '../batch';
import { UNSORTED_HALO, aimHalo, closeHalo, lowerSureKeys } from './halo';
import { STEPS, ballCount, cellStartsOf, haloGridOf } from './halo-grid';
import { WINDOW, WINDOW_RANGES, stateAt } from './memory';
import { reachOf } from './reach';

/** Radii are in rows. A window takes in another row each way only once its radius is this far past the last. */
const OVERHANG: f32 = 0.25;

/** In cells: more than rounding can put an item on the wrong side of a cell's border. */
const ROUNDING: f32 = 1.0 / 128;

@unmanaged
export class Window {
  /** That of a ball with `ballCount` items, where the last askers were. */
  radius: f32;
  /** At least 1. It widens windows for as long as they prove too small, as they do around long thin solids. */
  scale: f32;
  /** In a window of one cell and with one item, the volume of that ball over a unit ball's. */
  volumePerCell: f32;
  /** Most rows end by this key. */
  likelyKey: i32;
  rangesEnd: Words;

  /** The ranges of the halo's slots. They rise, and none is empty. */
  @inline get ranges(): Words {
    return words(changetype<usize>(this) + (WINDOW_RANGES - WINDOW));
  }

  /** By direction. It may reach past the grid. */
  @inline get cells(): CellRange {
    return changetype<CellRange>(changetype<usize>(this) + offsetof<Window>());
  }

  open(ctx: Context, batch: Batch): void {
    this.scale = 1;
    this.volumePerCell = ballCount(batch) / (unitBall(ctx.itemBuffer.dims) * STEPS);
  }

  @inline clear(): void {
    this.rangesEnd = this.ranges;
  }

  @inline add(start: i32, end: i32): void {
    this.rangesEnd[0] = start;
    this.rangesEnd[1] = end;
    this.rangesEnd = this.rangesEnd.from(2 * i32(start < end));
  }

  /** After a row that went on past its window. */
  @inline widen(): void {
    this.scale = fastMin(1.04 * this.scale, 8);
  }
}

@inline export function windowOf(ctx: Context): Window {
  return stateAt<Window>(ctx, WINDOW);
}

@inline function setSides(ctx: Context, direction: i32, first: i32, last: i32, eachWay: i32): void {
  const window = windowOf(ctx);
  window.cells.lo[direction] = first - eachWay;
  window.cells.hi[direction] = last + eachWay;
}

/** Lists the ranges of the window's cells, and returns how many items they have. */
@inline function listRanges(ctx: Context): i32 {
  const cellStarts = cellStartsOf(ctx);
  const haloGrid = haloGridOf(ctx);
  const window = windowOf(ctx);
  const cells = window.cells;
  const length = haloGrid.direction(0).cells;
  const rows = haloGrid.direction(1).cells;
  const firsts = cellStarts.from(max(cells.lo[0], 0));
  const ends = cellStarts.from(min(cells.hi[0] + 1, length));
  let count = 0;
  let out = window.ranges;
  let plane = max(cells.lo[2], 0);
  do {
    let row = (plane * rows + max(cells.lo[1], 0)) * length;
    const last = (plane * rows + min(cells.hi[1], rows - 1)) * length;
    do {
      const start = firsts[row];
      const end = ends[row];
      out[0] = start;
      out[1] = end;
      out = out.from(2 * i32(start < end));
      count += end - start;
    } while ((row += length) <= last);
  } while (++plane <= min(cells.hi[2], haloGrid.direction(2).cells - 1));
  window.rangesEnd = out;
  return count;
}

/** Places the window around the cells from `first` to `last` along one row, and returns how many items it has. */
@inline export function placeWindow(ctx: Context, batch: Batch, first: i32, last: i32, row: i32, plane: i32): i32 {
  const cellStarts = cellStartsOf(ctx);
  const haloGrid = haloGridOf(ctx);
  const window = windowOf(ctx);
  const dims = ctx.itemBuffer.dims;
  const mostRows = dims == 2 ? MAX_WINDOW_ROWS / 2 : 3;
  const enough = fastMin((1.02 * batch.maxDistance) / haloGrid.rowHeight + OVERHANG, <f32>mostRows);
  let count = 0;
  for (let turn = 0; ; turn++) {
    const radius = window.radius;
    const wanted = (ctx.itemBuffer.isSolid ? radius : fastMin(radius, enough)) * window.scale;
    const rows = truncate(fastMin(wanted + (1 - OVERHANG), <f32>mostRows));
    setSides(ctx, 0, first, last, truncate(wanted * STEPS + 0.6) + i32(wanted < 0.5));
    setSides(ctx, 1, row, row, max(rows, 1));
    setSides(ctx, 2, plane, plane, dims == 3 ? max(rows, 1) : 0);
    const cells = (window.cells.side(0) + 1) * (window.cells.side(1) + 1) * (window.cells.side(2) + 1);
    const volume = (window.volumePerCell * <f32>cells) / (<f32>(count = listRanges(ctx)) + 0.5);
    const counted = fastMin(nthRoot(volume, dims), <f32>mostRows);
    const isRight = (counted < 1.25 * radius || radius >= enough) && counted > 0.6 * radius;
    // One count is a noisy measure, so the next window goes by the last few.
    window.radius = isRight ? radius + 0.25 * (counted - radius) : counted;
    if (isRight || turn == 2) break;
  }
  window.add(cellStarts[haloGrid.cells], haloGrid.haloSize);
  window.scale = fastMax(0.996 * window.scale, 1);
  return count + haloGrid.haloSize - cellStarts[haloGrid.cells];
}

/** For a vector of askers, the greatest keys for which the window has every item that the halo has. */
@inline export function sureKeysInWindow(ctx: Context, slot: i32): Ints {
  const reach = reachOf(ctx);
  const window = windowOf(ctx);
  let centreGap = F.splat(Infinity);
  let gap = centreGap;
  for (let i = 0; i < ctx.itemBuffer.dims; i++) {
    const direction = haloGridOf(ctx).direction(i);
    const lo = window.cells.lo[i];
    const end = window.cells.hi[i] + 1;
    const place = direction.place(F.load(ctx.bufferBase + direction.axis * BUFFER_PITCH + ((<usize>slot) << 2)));
    // The outermost cells have all that lies beyond them.
    const below = F.sub(place, F.fromInts(I.splat(lo > 0 ? lo : i32.MIN_VALUE)));
    const above = F.sub(F.fromInts(I.splat(end < direction.cells ? end : i32.MAX_VALUE)), place);
    const onAxis = F.mul(F.sub(F.min(below, above), F.splat(ROUNDING)), F.splat(0.999 / direction.cellsPerUnit));
    centreGap = F.min(centreGap, onAxis);
    if (!reach.isBySizes) continue;
    const halves = F.add(ctx.itemBuffer.halfExtents(slot, direction.axis), F.splat(direction.largestHalf));
    const magnitude = F.abs(F.load(ctx.itemBuffer.field(direction.axis).at(slot)));
    gap = F.min(gap, F.sub(onAxis, paddedLanes(halves, F.mul(F.add(magnitude, F.abs(onAxis)), F.splat(4)))));
  }
  if (!reach.isBySizes) return reach.keysOf(centreGap);
  // An asker that may touch something outside the window is still sure of those with nearer centres.
  return keyOfSolid(gap, F.mul(centreGap, centreGap));
}

/** Replaces the window by a copy of those of its items that are within `distance` of the askers from `first` to `end`. */
export function narrowWindow(ctx: Context, batch: Batch, first: i32, end: i32, distance: f32): void {
  const window = windowOf(ctx);
  const test = aimHalo(ctx, batch, first, end - first, distance);
  ctx.mask = ctx.secondMask = -1;
  test(ctx, ctx.haloBuffer, window.ranges, window.rangesEnd);
  ctx.cost.tested += ctx.tested;
  lowerSureKeys(ctx, first, end, distance);
  closeHalo(ctx, UNSORTED_HALO, ctx.candidates.count);
  window.clear();
  window.add(UNSORTED_HALO, ctx.candidates.count);
}
