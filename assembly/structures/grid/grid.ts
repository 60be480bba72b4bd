// The uniform grid, the spatial hash and the hierarchical grid: their levels, and how a position finds its bucket.

import { F, Floats, I, Ints, LANES } from 'lanes';
import { Allocator } from '../../base/allocator';
import { BOX_BYTES, Box } from '../../base/box';
import { Reals, Words, reals } from '../../base/pointer';
import { Structure } from '../../protocol';
import { Slots } from '../../store/slots';
import { Tree } from '../tree/tree';

/** A hierarchical grid has a level for each *size class* in use. The cells of each are this many times as wide as the last's. */
export const GROWTH: f32 = 4;
export const SIZE_CLASSES = 16;

/** How many levels finer than its size asks for an item in an overfull bucket may go, when the grid chooses its own cell size. */
export const FINER_LEVELS = 3;

/** Hashed cell coordinates stop here, so that their differences fit an i32. */
export const FARTHEST_CELL: f32 = 536870912;

/** A grid whose `cellSize` was asked for may have this many cells, however small its capacity. */
const LEAST_CELLS = 65536;

/** The items of one cell size, in a range of the bucket table. */
@unmanaged
export class Level {
  sizeClass: i32;
  cellSize: f32;
  /** No item here is larger: how far a query must look past its own bounds. */
  largestSize: f32;
  firstBucket: i32;
  buckets: i32;
  /** Buckets from one row to the next, and from one layer of rows to the next. */
  strideY: i32;
  strideZ: i32;
  /** A hash wraps its bucket numbers round with this mask. In a bounded grid it is -1. */
  wrapMask: i32;
  /** The next finer level that is in use. */
  next: Level;

  @inline get endBucket(): i32 {
    return this.firstBucket + this.buckets;
  }

  @inline bucket(x: i32, y: i32, z: i32): i32 {
    return this.firstBucket + ((x + y * this.strideY + z * this.strideZ) & this.wrapMask);
  }
}

export const NO_LEVEL = changetype<Level>(0);

/**
 * All three grids. Items are stored once, by their centres, sorted by bucket: bucket b has the slots
 * from `starts[b]` to `starts[b + 1]`. Cells that follow each other along x have consecutive buckets,
 * even in a hash, so a row of cells is one range of slots.
 *
 * What a grid is bad at *spills* into a tree, whose slots follow: overfull buckets, oversized items,
 * and new items that find no tombstone nearby to replace.
 */
@unmanaged
export class Grid {
  slots: Slots;
  tree: Tree;
  dims: i32;
  isHashed: bool;
  isHierarchical: bool;

  /** 0 to choose from the data. */
  askedCellSize: f32;
  /** If not 0, the cells are to suit pairs whose centres are up to this far apart. */
  pairReach: f32;
  /** Of size class 0. */
  cellSize: f32;
  /** The size class for items that are small, unless their bucket is overfull. */
  baseClass: i32;
  coarsest: Level;
  levels: usize;

  starts: Words;
  tableSize: i32;
  /** The slots before this are the grid's. */
  end: i32;

  builtSize: i32;
  builtSpill: i32;
  /** Work that queries have done beyond what they should need. */
  waste: i32;

  private vectors: usize;

  layOut(allocator: Allocator, slots: Slots, tree: Tree, structure: Structure, capacity: i32, cellSize: f32): void {
    this.slots = slots;
    this.tree = tree;
    this.dims = slots.dims;
    this.isHierarchical = structure == Structure.HierarchicalGrid;
    this.isHashed = structure >= Structure.SpatialHash;
    this.askedCellSize = cellSize;

    // A hashed level has at most two buckets for each item that tries it, or one if there are other levels.
    if (this.isHierarchical) this.tableSize = (FINER_LEVELS + 1) * capacity + SIZE_CLASSES;
    else this.tableSize = this.askedCellSize > 0 && !this.isHashed ? max(4 * capacity, LEAST_CELLS) : 2 * capacity + 64;
    this.starts = allocator.words(this.tableSize + 2);
    this.levels = allocator.bytes(<f64>(SIZE_CLASSES * offsetof<Level>()));
    this.vectors = allocator.bytes(<f64>(12 + 2 * BOX_BYTES));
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

  /** Where a build counts each bucket's items. Placing them turns a count into the bucket's end, which is the next one's start. */
  @inline get sizes(): Words {
    return this.starts.from(1);
  }

  /** The label of items that go to the tree. */
  @inline get spillBucket(): i32 {
    return this.tableSize;
  }

  @inline level(sizeClass: i32): Level {
    return changetype<Level>(this.levels + <usize>sizeClass * offsetof<Level>());
  }

  cellSizeOf(sizeClass: i32): f32 {
    return this.cellSize * <f32>(1 << (2 * sizeClass));
  }

  /** The finest size class for an item of this radius or half-size; SIZE_CLASSES if there is none. */
  sizeClassFor(size: f32): i32 {
    if (!this.isHierarchical) return size <= 2 * this.cellSize ? 0 : SIZE_CLASSES;
    let sizeClass = 0;
    for (let cell = this.cellSize; sizeClass < SIZE_CLASSES && cell < 2 * size; cell *= GROWTH) sizeClass++;
    return sizeClass;
  }

  @inline coordinates(x: Floats, axis: i32, cellSize: f32): Ints {
    const limits = this.limits;
    return cellsOf(
      x,
      F.splatAt(this.origin.at(axis)),
      cellSize,
      F.splatAt(limits.lo.at(axis)),
      F.splatAt(limits.hi.at(axis)),
    );
  }

  /** The same with an axis in each lane, from `axis` on. */
  @inline corner(point: Floats, axis: i32, cellSize: f32): Ints {
    const limits = this.limits;
    return cellsOf(
      point,
      F.load(this.origin.at(axis)),
      cellSize,
      F.load(limits.lo.at(axis)),
      F.load(limits.hi.at(axis)),
    );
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

  /** The buckets for a vector of slots. */
  @inline bucketsAt(level: Level, slot: i32): Ints {
    const slots = this.slots;
    const x = this.coordinates(F.load(slots.field(0).at(slot)), 0, level.cellSize);
    const y = this.coordinates(F.load(slots.field(1).at(slot)), 1, level.cellSize);
    let offset = I.add(x, I.mul(y, I.splat(level.strideY)));
    if (this.dims == 3) {
      const z = this.coordinates(F.load(slots.field(2).at(slot)), 2, level.cellSize);
      offset = I.add(offset, I.mul(z, I.splat(level.strideZ)));
    }
    return I.add(I.and(offset, I.splat(level.wrapMask)), I.splat(level.firstBucket));
  }

  /** Writes the buckets of the slots from `start` to `end`, and up to a vector more. */
  findBuckets(level: Level, start: i32, end: i32, buckets: Words): void {
    for (let slot = start; slot < end; slot += LANES) I.store(buckets.at(slot - start), this.bucketsAt(level, slot));
  }

  /** Not by `bucketsAt`: a vector load of a slot that was just written waits for the write to reach the cache. */
  bucketAt(level: Level, slot: i32): i32 {
    const slots = this.slots;
    const x = this.coordinate(slots.field(0)[slot], 0, level.cellSize);
    const y = this.coordinate(slots.field(1)[slot], 1, level.cellSize);
    return level.bucket(x, y, this.dims == 3 ? this.coordinate(slots.field(2)[slot], 2, level.cellSize) : 0);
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

  /** Enters the grid's own items in the slots' tables by id. */
  fillLookup(): void {
    const slots = this.slots;
    for (let level = this.coarsest; level; level = level.next) {
      for (let slot = this.starts[level.firstBucket], end = this.starts[level.endBucket]; slot < end; slot++) {
        const id = slots.ids[slot];
        if (id < 0) continue;
        slots.slotOf[id] = slot;
        slots.containerOf[id] = this.bucketAt(level, slot);
      }
    }
  }
}

/** Monotonic in x, which is all that makes a query's range of cells complete. */
@inline function cellsOf(x: Floats, origin: Floats, cellSize: f32, first: Floats, last: Floats): Ints {
  return F.toInts(F.min(F.max(first, F.floor(F.div(F.sub(x, origin), F.splat(cellSize)))), last));
}
