import { F, Floats, I, Ints } from 'lanes';
import { realArgs } from '../memory/args';
import { BOX_BYTES, Box } from '../memory/box';
import { Cursor } from '../memory/cursor';
import { Reals, Words, reals } from '../memory/run';
import { Slots } from '../memory/slots';
import { Arg, Structure } from '../protocol';
import { Tree } from '../tree/tree';

/** A bucket with more items than this goes to the tree. */
export const CROWDED = 128;

/** Each level of a hierarchical grid has cells this many times as wide as the last. */
export const GROWTH: f32 = 4;
export const RANKS = 16;

/** How many levels finer than its size asks for a crowded item may go, when the grid chooses its own cell size. */
export const SINKS = 3;

/** Hashed cell coordinates stop here, so that their differences fit an i32. */
export const FARTHEST_CELL: f32 = 536870912;

/** A grid whose `cellSize` was asked for may have this many cells, however small its capacity. */
const LEAST_CELLS = 65536;

/** The items of one cell size, in a stretch of the bucket table. */
@unmanaged
export class Level {
  rank: i32;
  cellSize: f32;
  /** No item here is larger: how far a query must look past its own bounds. */
  reach: f32;
  firstBucket: i32;
  buckets: i32;
  /** The next finer level that is in use. */
  next: Level;

  @inline get endBucket(): i32 {
    return this.firstBucket + this.buckets;
  }
}

export const NO_LEVEL = changetype<Level>(0);

/**
 * All three grids. Items are stored once, by their centres, sorted by bucket: bucket b has the slots
 * from `starts[b]` to `starts[b + 1]`. Cells that follow each other along x have consecutive buckets,
 * whether by arithmetic or by hash, so a row of cells is one range of slots.
 *
 * What a grid is bad at *spills* into a tree, whose slots follow: crowded cells, oversized items,
 * and newcomers that find no hole nearby.
 */
@unmanaged
export class Grid {
  slots: Slots;
  tree: Tree;
  dims: i32;
  isHashed: bool;
  isLayered: bool;
  /** Whether everything has spilled, because queries were doing badly. */
  hasGivenUp: bool;

  /** 0 to choose from the data. */
  askedCellSize: f32;
  /** Of rank 0. */
  cellSize: f32;
  /** The rank for items that are small and not crowded. */
  baseRank: i32;
  coarsest: Level;
  levels: usize;

  starts: Words;
  /** The walk that last saw each hashed bucket, since two cells may share one. */
  stamps: Words;
  stamp: i32;
  tableSize: i32;
  /** The slots before this are the grid's. */
  end: i32;

  builtSize: i32;
  builtSpill: i32;
  /** Work that queries have done beyond what they should need. */
  waste: i32;

  private vectors: usize;

  layOut(cursor: Cursor, slots: Slots, tree: Tree, structure: Structure, capacity: i32): void {
    this.slots = slots;
    this.tree = tree;
    this.dims = slots.dims;
    this.isLayered = structure == Structure.HierarchicalGrid;
    this.isHashed = this.isLayered || structure == Structure.SpatialHash;
    this.askedCellSize = realArgs[Arg.CellSize];

    // A hashed level has at most a bucket for each item that tries it.
    if (this.isHashed) this.tableSize = (this.isLayered ? SINKS + 1 : 1) * capacity + RANKS;
    else this.tableSize = this.askedCellSize > 0 ? max(4 * capacity, LEAST_CELLS) : 2 * capacity + 64;
    this.starts = cursor.words(this.tableSize + 2);
    this.stamps = cursor.words(this.isHashed ? this.tableSize : 0);
    this.levels = cursor.bytes(<f64>(RANKS * offsetof<Level>()));
    this.vectors = cursor.bytes(<f64>(12 + 2 * BOX_BYTES));
  }

  /** The corner of cell (0, 0). */
  @inline get origin(): Reals {
    return reals(this.vectors);
  }

  /** The least and greatest cell coordinates. What lies beyond goes in the outermost cells. */
  @inline get limits(): Box {
    return changetype<Box>(this.vectors + 12);
  }

  /** A box around all centres. */
  @inline get extent(): Box {
    return this.limits.next;
  }

  /** The label of items that go to the tree. */
  @inline get spillBucket(): i32 {
    return this.tableSize;
  }

  @inline level(rank: i32): Level {
    return changetype<Level>(this.levels + <usize>rank * offsetof<Level>());
  }

  cellSizeOf(rank: i32): f32 {
    return this.cellSize * <f32>(1 << (2 * rank));
  }

  /** The finest rank for an item of this radius or half-size; RANKS if there is none. */
  rankFor(size: f32): i32 {
    if (!this.isLayered) return size <= 2 * this.cellSize ? 0 : RANKS;
    let rank = 0;
    for (let cell = this.cellSize; rank < RANKS && cell < 2 * size; cell *= GROWTH) rank++;
    return rank;
  }

  /** Monotonic in x, which is all that makes a query's block of cells complete. */
  @inline coordinates(x: Floats, axis: i32, cellSize: f32): Ints {
    const cell = F.floor(F.div(F.sub(x, F.splat(this.origin[axis])), F.splat(cellSize)));
    return F.toInts(F.min(F.max(F.splat(this.limits.lo[axis]), cell), F.splat(this.limits.hi[axis])));
  }

  @inline coordinate(x: f32, axis: i32, cellSize: f32): i32 {
    return I.first(this.coordinates(F.splat(x), axis, cellSize));
  }

  cellOf(point: Reals, cellSize: f32, cell: Words): void {
    cell[2] = 0;
    for (let axis = 0; axis < this.dims; axis++) cell[axis] = this.coordinate(point[axis], axis, cellSize);
  }

  @inline cellsAlong(axis: i32): i32 {
    return <i32>this.limits.hi[axis] + 1;
  }

  @inline bucketsOf(level: Level, x: Ints, y: Ints, z: Ints): Ints {
    let bucket = x;
    if (this.isHashed) bucket = I.and(I.add(hashRow(y, z), x), I.splat(level.buckets - 1));
    else bucket = I.add(I.mul(I.add(I.mul(z, I.splat(this.cellsAlong(1))), y), I.splat(this.cellsAlong(0))), x);
    return I.add(bucket, I.splat(level.firstBucket));
  }

  @inline bucket(level: Level, x: i32, y: i32, z: i32): i32 {
    return I.first(this.bucketsOf(level, I.splat(x), I.splat(y), I.splat(z)));
  }

  /** The buckets for a vector of slots. */
  @inline bucketsAt(level: Level, slot: i32): Ints {
    const slots = this.slots;
    const x = this.coordinates(F.load(slots.field(0).at(slot)), 0, level.cellSize);
    const y = this.coordinates(F.load(slots.field(1).at(slot)), 1, level.cellSize);
    const z = this.dims == 3 ? this.coordinates(F.load(slots.field(2).at(slot)), 2, level.cellSize) : I.splat(0);
    return this.bucketsOf(level, x, y, z);
  }

  levelOfSlot(slot: i32): Level {
    let level = this.coarsest;
    while (slot >= this.starts[level.endBucket]) level = level.next;
    return level;
  }

  /** Appends the slots of the grid's own items to `order`, and returns its new length. */
  listSlots(order: Words, length: i32): i32 {
    const ids = this.slots.ids;
    for (let slot = 0, end = this.end; slot < end; slot++) {
      order[length] = slot;
      length += i32(ids[slot] >= 0);
    }
    return length;
  }

  /** Records where the grid's own items are. */
  locate(): void {
    const slots = this.slots;
    for (let level = this.coarsest; level; level = level.next) {
      for (let slot = this.starts[level.firstBucket], end = this.starts[level.endBucket]; slot < end; slot++) {
        const id = slots.ids[slot];
        if (id < 0) continue;
        slots.slotOf[id] = slot;
        slots.homeOf[id] = I.first(this.bucketsAt(level, slot));
      }
    }
  }
}

@inline export function hashRow(y: Ints, z: Ints): Ints {
  const sum = I.add(I.mul(y, I.splat(0x2c1b3c6d)), I.mul(z, I.splat(0x297a2d39)));
  return I.shiftRight(I.mul(I.xor(sum, I.shiftRight(sum, 15)), I.splat(0x45d9f3b1)), 7);
}
