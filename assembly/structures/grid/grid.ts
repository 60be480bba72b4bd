// The uniform grid, the spatial hash and the hierarchical grid: their levels, and how a position finds its bucket.

import { F, Floats, I, Ints, LANES } from 'lanes';
import { Allocator } from '../../base/allocator';
import { BOX_BYTES, Box } from '../../base/box';
import { Reals, Words, reals, words } from '../../base/pointer';
import { Structure } from '../../protocol';
import { Fields } from '../../store/fields';
import { Slots } from '../../store/slots';
import { Tree } from '../tree/tree';

/** A hierarchical grid has a level for each *size class* in use. The cells of each are this many times as wide as the last's. */
export const GROWTH: f32 = 4;
export const SIZE_CLASSES = 16;

/** How many levels finer than its size asks for an item in an overfull bucket may go, when the grid chooses its own cell size. */
export const FINER_LEVELS = 3;

/** See dense-cells.ts. A power of two. */
export const DENSE_CELL_WORDS = 1024;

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
  /** Buckets from one row to the next, and from one plane of rows to the next. */
  strideY: i32;
  strideZ: i32;
  /** A hash wraps its bucket numbers round with this mask. In a bounded grid it is -1. */
  wrapMask: i32;
  /** The next finer level that is in use. */
  next: Level;

  @inline get isHashed(): bool {
    return this.wrapMask != -1;
  }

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
 * What a grid is bad at *spills* into a tree, whose slots follow: overfull buckets, items too large for any level,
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
  /** Whether the cells are to suit `pairs` within `pairDistance`. */
  isForPairs: bool;
  pairDistance: f32;
  /** Of size class 0. */
  cellSize: f32;
  /** The size class for items that are small, unless their bucket is overfull. */
  baseClass: i32;
  // The other two grids have size class 0 for their usual items, and 1, which is always hashed, for a few larger ones.
  fineLimit: f32;
  coarseLimit: f32;
  coarseCellSize: f32;
  coarsest: Level;
  levels: usize;
  denseCells: Words;
  /** For a build: how many items are to try each size class. The last entry counts those that spill into the tree. */
  waiting: Words;

  starts: Words;
  tableSize: i32;
  /** The slots before this are the grid's. */
  end: i32;

  /** If the items filled the cells evenly when it was built, the radius of a ball that held one on average. Otherwise 0. */
  evenRadius: f32;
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
    if (this.isHierarchical) this.denseCells = allocator.words(DENSE_CELL_WORDS);
    this.levels = allocator.bytes(<f64>(SIZE_CLASSES * offsetof<Level>()));
    this.waiting = words(allocator.bytes(<f64>(4 * (SIZE_CLASSES + 1))));
    this.vectors = allocator.bytes(<f64>(12 + 2 * BOX_BYTES));
  }

  /** The corner of cell (0, 0). */
  @inline get origin(): Reals {
    return reals(this.vectors);
  }

  /** The least cell coordinates, which are all alike, and the greatest. What lies beyond goes in the outermost cells. */
  @inline get limits(): Box {
    return changetype<Box>(this.vectors + 12);
  }

  /** A box around all centres. */
  @inline get extent(): Box {
    return this.limits.next;
  }

  /**
   * A build's view of `starts`, one entry on. It counts each bucket's items there, turns the counts into starts, and
   * advances each as it places an item. That leaves each bucket's end just where the next one's start belongs.
   */
  @inline get cursors(): Words {
    return this.starts.from(1);
  }

  @inline slotsIn(level: Level): i32 {
    return this.starts[level.endBucket] - this.starts[level.firstBucket];
  }

  /** The label of items that go to the tree. */
  @inline get spillBucket(): i32 {
    return this.tableSize;
  }

  @inline level(sizeClass: i32): Level {
    return changetype<Level>(this.levels + <usize>sizeClass * offsetof<Level>());
  }

  cellSizeOf(sizeClass: i32): f32 {
    if (!this.isHierarchical) return sizeClass ? this.coarseCellSize : this.cellSize;
    return this.cellSize * <f32>(1 << (2 * sizeClass));
  }

  /** The finest size class for an item of this radius or half-size; SIZE_CLASSES if there is none. */
  sizeClassFor(size: f32): i32 {
    if (!this.isHierarchical) return size <= this.fineLimit ? 0 : size <= this.coarseLimit ? 1 : SIZE_CLASSES;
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

  /** Writes the buckets of the slots from `start` to `end`, and up to a vector more. */
  findBuckets(level: Level, slots: Fields, start: i32, end: i32, buckets: Words): void {
    const xs = slots.field(0);
    const ys = slots.field(1);
    const zs = slots.field(this.dims - 1);
    const cellSize = level.cellSize;
    const strideY = I.splat(level.strideY);
    const wrapMask = I.splat(level.wrapMask);
    const firstBucket = I.splat(level.firstBucket);
    const is3D = this.dims == 3;
    // Read once here, since the loop's stores might change them for all that the compiler knows.
    const originX = F.splat(this.origin[0]);
    const originY = F.splat(this.origin[1]);
    const first = F.splat(this.limits.lo[0]);
    const lastX = F.splat(this.limits.hi[0]);
    const lastY = F.splat(this.limits.hi[1]);
    let slot = start;
    if (LANES > 1 && !level.isHashed && !is3D && level.buckets <= 1 << 22) {
      // So few cells can be numbered as floats, and made integers without the slow conversion.
      const floatStride = F.splat(<f32>level.strideY);
      do {
        const row = F.mul(floorsOf(F.load(ys.at(slot)), originY, cellSize, first, lastY), floatStride);
        const offset = F.add(floorsOf(F.load(xs.at(slot)), originX, cellSize, first, lastX), row);
        I.store(buckets.at(slot - start), I.add(F.nearestInts(offset), firstBucket));
      } while ((slot += LANES) < end);
      return;
    }
    do {
      const y = cellsOf(F.load(ys.at(slot)), originY, cellSize, first, lastY);
      let offset = I.add(cellsOf(F.load(xs.at(slot)), originX, cellSize, first, lastX), I.mul(y, strideY));
      if (is3D)
        offset = I.add(offset, I.mul(this.coordinates(F.load(zs.at(slot)), 2, cellSize), I.splat(level.strideZ)));
      I.store(buckets.at(slot - start), I.add(I.and(offset, wrapMask), firstBucket));
    } while ((slot += LANES) < end);
  }

  /** Not by `findBuckets`: a vector load of a slot that was just written waits for the write to reach the cache. */
  bucketAt(level: Level, slots: Fields, slot: i32): i32 {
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
        slots.containerOf[id] = this.bucketAt(level, slots, slot);
      }
    }
  }
}

/** Cell coordinates, still as floats. They are monotonic in x, which is all that makes a query's range of cells complete. */
@inline function floorsOf(x: Floats, origin: Floats, cellSize: f32, first: Floats, last: Floats): Floats {
  return F.min(F.max(first, F.floor(F.div(F.sub(x, origin), F.splat(cellSize)))), last);
}

@inline function cellsOf(x: Floats, origin: Floats, cellSize: f32, first: Floats, last: Floats): Ints {
  return F.toInts(floorsOf(x, origin, cellSize, first, last));
}
