import { Grid, Level, NO_LEVEL } from '../grid/grid';
import { boxArg, intArgs } from '../memory/args';
import { BOX_BYTES, Box } from '../memory/box';
import { Cursor } from '../memory/cursor';
import { GUARD_LIST_BYTES, Guards } from '../memory/guards';
import { Items, MOST_FIELDS } from '../memory/items';
import { Scratch } from '../memory/scratch';
import { Slots } from '../memory/slots';
import { Arg, Shape, Split, Structure } from '../protocol';
import { Tree } from '../tree/tree';

const ITEMS = 64;
const SLOTS = ITEMS + offsetof<Items>() + 4 * MOST_FIELDS;
const SCRATCH = SLOTS + ((offsetof<Slots>() + 3) & ~3);
const TREE = SCRATCH + ((offsetof<Scratch>() + 3) & ~3);
const GRID = TREE + ((offsetof<Tree>() + 3) & ~3);
const BOUNDS = GRID + ((offsetof<Grid>() + 3) & ~3);
const GUARDS = BOUNDS + BOX_BYTES;
export const HEADER_BYTES = GUARDS + GUARD_LIST_BYTES;

const cursor = changetype<Cursor>(memory.data(offsetof<Cursor>(), 8));

/**
 * Eight vectors of points, or four of solids, whose tests cost more. An octree splits eight ways, so
 * it waits twice as long.
 */
@inline function defaultLeafSize(items: Items, structure: Structure): i32 {
  const isOctree = items.dims == 3 && (structure == Structure.Octree || structure == Structure.Auto);
  return (items.shape == Shape.Point ? 32 : 16) << i32(isOctree);
}

/**
 * One index: the head of its block. The block is sized for the worst case, so it never runs out.
 *
 *     World, Items, Slots, Scratch, Tree, Grid, bounds │ the caller's arrays │ slots │ scratch │ nodes │ buckets
 */
@unmanaged
export class World {
  asked: Structure;
  /** Never Auto. */
  active: Structure;
  /** The tree option that was asked for. */
  split: Split;
  hasBounds: bool;

  /** The census, valid until the next change. */
  isCounted: bool;
  nodes: i32;
  depth: i32;
  tested: i32;

  // Since the last build: changes to single items, and the work of queries after many of those.
  changes: i32;
  untidyWork: i32;

  // What `auto` goes by.
  credit: f32;
  sweeps: i32;
  joins: i32;
  crowds: i32;
  pairDistance: f32;
  gridBan: i32;

  @inline get items(): Items {
    return changetype<Items>(changetype<usize>(this) + ITEMS);
  }

  @inline get slots(): Slots {
    return changetype<Slots>(changetype<usize>(this) + SLOTS);
  }

  @inline get scratch(): Scratch {
    return changetype<Scratch>(changetype<usize>(this) + SCRATCH);
  }

  @inline get tree(): Tree {
    return changetype<Tree>(changetype<usize>(this) + TREE);
  }

  @inline get grid(): Grid {
    return changetype<Grid>(changetype<usize>(this) + GRID);
  }

  @inline get bounds(): Box | null {
    return this.hasBounds ? changetype<Box>(changetype<usize>(this) + BOUNDS) : null;
  }

  @inline get guards(): Guards {
    return changetype<Guards>(changetype<usize>(this) + GUARDS);
  }

  @inline get isScan(): bool {
    return this.active == Structure.BruteForce;
  }

  @inline get isGrid(): bool {
    return this.active >= Structure.Grid;
  }

  @inline get firstLevel(): Level {
    return this.isGrid ? this.grid.coarsest : NO_LEVEL;
  }

  /** Adds one part of a whole-world query to the count of items tested, which stops short of overflow. */
  @inline noteTested(count: i32): void {
    this.tested = min(this.tested + count, 1 << 30);
  }

  /** Lays out the block for the options in the argument block, writing only the header. Returns its size. */
  layOut(): f64 {
    const start = <f64>changetype<usize>(this);
    memory.fill(changetype<usize>(this), 0, HEADER_BYTES);
    cursor.at = start;
    cursor.guards = this.guards;
    cursor.bytes(<f64>HEADER_BYTES);

    const asked = (this.asked = intArgs[Arg.Structure]);
    this.active = asked == Structure.Auto ? Structure.BruteForce : asked;
    this.split = intArgs[Arg.Split];
    this.hasBounds = intArgs[Arg.HasBounds] != 0;
    changetype<Box>(changetype<usize>(this) + BOUNDS).copy(boxArg);

    const items = this.items;
    const isStructured = asked != Structure.BruteForce;
    items.layOut(cursor);
    this.slots.layOut(cursor, items, this.scratch, isStructured);
    this.scratch.layOut(cursor, items.capacity);
    if (isStructured)
      this.tree.layOut(
        cursor,
        this.slots,
        items.capacity,
        intArgs[Arg.LeafSize] || max(defaultLeafSize(items, asked), 2 * intArgs[Arg.MergeSize]),
      );
    if (asked == Structure.Auto || this.isGrid) this.grid.layOut(cursor, this.slots, this.tree, asked, items.capacity);
    return cursor.at - start;
  }
}
