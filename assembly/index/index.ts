// One index: the header of its block of memory, and the layout of the rest.
//
//     header │ snapshot │ slots │ nodes │ buckets ║ scratch          the caller's arrays, elsewhere
//
// The block is sized for the worst case, so it never runs out. A running query only reads it. The scratch after it is
// the workspace's, and is allocated with the index only because its size depends on the capacity.

import { ALLOCATOR_BYTES, Allocator } from '../base/allocator';
import { BOX_BYTES, Box } from '../base/box';
import { Split, Structure } from '../protocol';
import { ARRAYS_BYTES, Arrays } from '../store/arrays';
import { Items, SPARSE } from '../store/items';
import { LayerSummary } from '../store/layer-summary';
import { Slots } from '../store/slots';
import { Grid, Level, NO_LEVEL } from '../structures/grid/grid';
import { Tree } from '../structures/tree/tree';
import { Scratch } from '../workspace/scratch';
import { Options } from './options';

// The structs in the header, after Index itself.
const ARRAYS = (offsetof<Index>() + 3) & -4;
const ITEMS = ARRAYS + ARRAYS_BYTES;
const LAYER_SUMMARY = ITEMS + offsetof<Items>();
const SLOTS = LAYER_SUMMARY + offsetof<LayerSummary>();
const TREE = SLOTS + offsetof<Slots>();
const GRID = (TREE + offsetof<Tree>() + 3) & -4;
const SCRATCH = GRID + offsetof<Grid>();
const BOUNDS = SCRATCH + offsetof<Scratch>();
const ALLOCATOR = (BOUNDS + BOX_BYTES + 7) & -8;
export const HEADER_BYTES = ALLOCATOR + ALLOCATOR_BYTES;

/** Past this size, a block gets the least scratch that will do, so that the scratch cannot take it over the limit. */
const LARGE_BLOCK: f64 = 512.0 * 1024 * 1024;

/** What the queries on an index ask of the structure that `auto` chooses, as a set. */
export const enum Wants {
  Tree = 1,
  CellsForPairs = 2,
  CellsForNeighbors = 4,
}

/** Eight vectors of points, or four of solids, whose tests cost more. An octree splits eight ways, so it waits longer. */
@inline function defaultLeafSize(items: Items, structure: Structure): i32 {
  const isOctree = items.dims == 3 && (structure == Structure.Octree || structure == Structure.Auto);
  return (items.isSolid ? 16 : 32) << i32(isOctree);
}

@unmanaged
export class Index {
  /** The size of the caller's arrays, which lie apart from the block. */
  arraysBytes: f64;
  asked: Structure;
  /** The structure in use, which is never Auto. */
  active: Structure;
  /** The way of splitting that was asked for. */
  split: Split;
  hasBounds: bool;
  /** Between calls, this means that a build or a change was cut short, as by a stack overflow. */
  isChanging: bool;

  /** Whether `cellCount` and `depth` have been found since the last change. */
  isCounted: bool;
  /** For a scan of sparse ids: whether the first slots hold the items as they are now. */
  isPacked: bool;
  cellCount: i32;
  depth: i32;
  /** Items that the last query tested. */
  tested: i32;

  // Since the last build: changes to single items, and the work of the queries that followed many of those.
  changes: i32;
  workAfterChanges: i32;
  /** Whether a grid was built with gaps, which slow its queries; and if so, their work since the last change. */
  hasGaps: bool;
  quietWork: i32;

  // What `auto` goes by. See auto.ts.
  credit: f32;
  /** What the recent queries of each workload would have cost in scans, halved at every build or review. */
  localDemand: f32;
  unboundedDemand: f32;
  pairsDemand: f32;
  neighborsDemand: f32;
  pairDistance: f32;
  gridCooldown: i32;
  /** What the structure was chosen for, the demand since that was last reviewed, and the reviews in a row that it has failed. */
  chosenFor: Wants;
  unreviewedDemand: f32;
  failedReviews: i32;
  /** The most items that a `build` has had. */
  largestBuild: i32;
  /** Calls of `pairs` with `between` until a join of both sides may be tried again. */
  joinCooldown: i32;

  @inline get arrays(): Arrays {
    return changetype<Arrays>(changetype<usize>(this) + ARRAYS);
  }

  @inline get items(): Items {
    return changetype<Items>(changetype<usize>(this) + ITEMS);
  }

  @inline get layerSummary(): LayerSummary {
    return changetype<LayerSummary>(changetype<usize>(this) + LAYER_SUMMARY);
  }

  @inline get slots(): Slots {
    return changetype<Slots>(changetype<usize>(this) + SLOTS);
  }

  /** The structure, or what a grid spills into. */
  @inline get tree(): Tree {
    return changetype<Tree>(changetype<usize>(this) + TREE);
  }

  @inline get grid(): Grid {
    return changetype<Grid>(changetype<usize>(this) + GRID);
  }

  /** Where the scratch arrays are, for the workspace to copy. */
  @inline get scratchLayout(): Scratch {
    return changetype<Scratch>(changetype<usize>(this) + SCRATCH);
  }

  @inline get bounds(): Box | null {
    return this.hasBounds ? changetype<Box>(changetype<usize>(this) + BOUNDS) : null;
  }

  @inline get allocator(): Allocator {
    return changetype<Allocator>(changetype<usize>(this) + ALLOCATOR);
  }

  /** After any change to the items. */
  @inline noteChange(): void {
    this.isCounted = this.isPacked = false;
  }

  @inline get isAuto(): bool {
    return this.asked == Structure.Auto;
  }

  @inline get isScan(): bool {
    return this.active == Structure.BruteForce;
  }

  @inline get isGrid(): bool {
    return this.active >= Structure.Grid;
  }

  /** Whether any item may be in a grid's cells. A grid can have spilled them all into its tree. */
  @inline get hasCells(): bool {
    return this.grid.end > 0 && this.isGrid;
  }

  /** Whether it has cells, and no item has spilled from them into the tree. */
  @inline get hasOnlyCells(): bool {
    return this.hasCells && !this.tree.size;
  }

  /** The coarsest level of cells that is in use, if any is. */
  @inline get firstLevel(): Level {
    return this.hasCells ? this.grid.coarsest : NO_LEVEL;
  }

  /** Lays out the block and its scratch, writing only the header. Returns their size in bytes. */
  layOut(options: Options, arraysAt: usize): f64 {
    const start = changetype<usize>(this);
    const allocator = this.allocator;
    memory.fill(start, 0, HEADER_BYTES);

    const bounds = options.bounds;
    if (bounds) changetype<Box>(start + BOUNDS).copy(bounds);
    this.hasBounds = bounds != null;
    this.asked = options.structure;
    this.active = this.isAuto ? Structure.BruteForce : this.asked;
    this.split = options.split;

    const capacity = options.capacity;
    const hasStructure = this.asked != Structure.BruteForce;
    allocator.next = <f64>arraysAt;
    this.arrays.layOut(allocator, capacity, options.axes, options.shape, options.stride, options.offset);
    this.arraysBytes = allocator.next - <f64>arraysAt;

    allocator.next = <f64>start;
    allocator.bytes(<f64>HEADER_BYTES);
    this.items.layOut(allocator, this.arrays, capacity);
    this.slots.layOut(allocator, this.items, hasStructure ? capacity : capacity / SPARSE);
    this.layerSummary.layOut(allocator, capacity);
    if (hasStructure) this.layOutTree(options);
    if (this.isAuto || this.isGrid)
      this.grid.layOut(allocator, this.slots, this.tree, this.asked, capacity, options.cellSize);
    const isLeast = !hasStructure || allocator.next - <f64>start > LARGE_BLOCK;
    this.scratchLayout.layOut(allocator, capacity, isLeast);
    return allocator.next - <f64>start;
  }

  private layOutTree(options: Options): void {
    const tree = this.tree;
    const leafSize = options.leafSize || max(defaultLeafSize(this.items, this.asked), 2 * options.mergeSize);
    tree.layOut(this.allocator, this.slots, options.capacity, leafSize);
    tree.mergeSize = options.mergeSize < 0 ? leafSize >> 1 : options.mergeSize;
    tree.maxDepth = options.maxDepth;
    tree.tolerance = (options.looseness - 1) / 2;
    tree.margin = options.margin;
  }
}
