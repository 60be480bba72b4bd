// One index: the header of its block of memory, and the layout of the rest.
//
//     header │ snapshot │ slots │ nodes │ buckets          the caller's arrays, elsewhere
//
// The block is sized for the worst case, so it never runs out. A running query only reads it.

import { ALLOCATOR_BYTES, Allocator } from '../base/allocator';
import { BOX_BYTES, Box } from '../base/box';
import { Words } from '../base/pointer';
import { Args } from '../context/args';
import { listLengthFor, stackLengthFor } from '../context/scratch';
import { Arg, Split, Structure } from '../protocol';
import { ARRAYS_BYTES, Arrays } from '../store/arrays';
import { Items, SPARSE } from '../store/items';
import { LayerSummary } from '../store/layer-summary';
import { Slots } from '../store/slots';
import { Grid, Level, NO_LEVEL } from '../structures/grid/grid';
import { Tree } from '../structures/tree/tree';

// The structs in the header, after Index itself.
const ARRAYS = (offsetof<Index>() + 3) & -4;
const ITEMS = ARRAYS + ARRAYS_BYTES;
const LAYER_SUMMARY = ITEMS + offsetof<Items>();
const SLOTS = LAYER_SUMMARY + offsetof<LayerSummary>();
const TREE = SLOTS + offsetof<Slots>();
const GRID = (TREE + offsetof<Tree>() + 3) & -4;
const BOUNDS = GRID + offsetof<Grid>();
const ALLOCATOR = (BOUNDS + BOX_BYTES + 7) & -8;
export const HEADER_BYTES = ALLOCATOR + ALLOCATOR_BYTES;

/** Past this size, an index asks for the least scratch that will do, so that the scratch cannot take its memory over the limit. */
const LARGE_BLOCK: f64 = 512.0 * 1024 * 1024;

// In passes over all the items. See policy.ts.
const GRID_WASTE_PASSES = 48;
const AUTO_WASTE_PASSES = 12;

/** What the queries on an index ask of the structure that `auto` chooses, as a set. */
export const enum Wants {
  Tree = 1,
  CellsForPairs = 2,
  CellsForNeighbors = 4,
}

/** Eight vectors of points, four of solids, whose tests cost more, or two of items with vertices. An octree splits eight ways, so it waits longer. */
@inline function defaultLeafSize(items: Items, structure: Structure): i32 {
  const hasVertices = items.vertexCount > 1;
  const isOctree = items.dims == 3 && (structure == Structure.Octree || (structure == Structure.Auto && !hasVertices));
  return (hasVertices ? 8 : items.isSolid ? 16 : 32) << i32(isOctree);
}

@unmanaged
export class Index {
  /** The size of the caller's arrays, which lie apart from the block. */
  arraysBytes: f64;
  /** The stack that it needs of a context. Plans go by this, and never by what a context has to spare. */
  stackLength: i32;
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
  /** For walls, by id: the layers of its line, or 0 if that is not closed. See lines.ts. */
  closedLayers: Words;
  knowsClosedLines: bool;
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

  @inline get bounds(): Box | null {
    return this.hasBounds ? changetype<Box>(changetype<usize>(this) + BOUNDS) : null;
  }

  @inline get allocator(): Allocator {
    return changetype<Allocator>(changetype<usize>(this) + ALLOCATOR);
  }

  /** After any change to the items. */
  @inline noteChange(): void {
    this.isCounted = this.isPacked = this.knowsClosedLines = false;
    this.tree.forgetStrips();
  }

  /** Only while a saved k-d tree or BVH is being built. */
  @inline get hasSavedOrder(): bool {
    return this.tree.savedSplitCount > 0;
  }

  /** The waste at which the structure is improved. `auto` gives up sooner than a named grid does, unless the grid is saving more on `pairs`. */
  @inline get wasteLimit(): i32 {
    return (this.isAuto && !this.grid.isForPairs ? AUTO_WASTE_PASSES : GRID_WASTE_PASSES) * this.items.size;
  }

  /** Whether there is a better structure to be had: a tree in place of cells, or strips for a tree. */
  @inline get canImprove(): bool {
    return this.hasCells || (this.items.hasRecords && !this.isScan && !this.tree.knowsStrips);
  }

  @inline get isWasteful(): bool {
    return this.canImprove && this.grid.waste > this.wasteLimit;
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

  /** The coarsest level of cells that is in use, if any is. */
  @inline get firstLevel(): Level {
    return this.hasCells ? this.grid.coarsest : NO_LEVEL;
  }

  /** Lays out the block for the creation options in `args`, writing only the header. Returns its size in bytes. */
  layOut(args: Args, arraysAt: usize): f64 {
    const start = changetype<usize>(this);
    const allocator = this.allocator;
    const options = args.ints;
    memory.fill(start, 0, HEADER_BYTES);

    if ((this.hasBounds = args.has(Arg.HasBounds))) changetype<Box>(start + BOUNDS).copy(args.box);
    this.asked = options[Arg.Structure];
    this.active = this.isAuto ? Structure.BruteForce : this.asked;
    this.split = options[Arg.Split];

    const capacity = options[Arg.Capacity];
    const hasStructure = this.asked != Structure.BruteForce;
    allocator.next = <f64>arraysAt;
    this.arrays.layOut(
      allocator,
      capacity,
      options[Arg.Axes],
      options[Arg.Shape],
      options[Arg.Stride],
      options[Arg.Offset],
    );
    this.arraysBytes = allocator.next - <f64>arraysAt;

    allocator.next = <f64>start;
    allocator.bytes(<f64>HEADER_BYTES);
    this.items.layOut(allocator, this.arrays, capacity);
    this.slots.layOut(allocator, this.items, hasStructure ? capacity : capacity / SPARSE);
    this.layerSummary.layOut(allocator, capacity);
    if (this.items.hasLines) this.closedLayers = allocator.words(capacity);
    if (hasStructure) this.layOutTree(args, capacity);
    if (this.isAuto || this.isGrid)
      this.grid.layOut(allocator, this.slots, this.tree, this.asked, capacity, args.reals[Arg.CellSize]);
    const bytes = allocator.next - <f64>start;
    this.stackLength = stackLengthFor(listLengthFor(capacity), !hasStructure || bytes > LARGE_BLOCK);
    return bytes;
  }

  private layOutTree(args: Args, capacity: i32): void {
    const tree = this.tree;
    const mergeSize = args.ints[Arg.MergeSize];
    const leafSize = args.ints[Arg.LeafSize] || max(defaultLeafSize(this.items, this.asked), 2 * mergeSize);
    tree.layOut(this.allocator, this.slots, capacity, leafSize);
    tree.mergeSize = mergeSize < 0 ? leafSize >> 1 : mergeSize;
    tree.maxDepth = args.ints[Arg.MaxDepth];
    tree.tolerance = (args.reals[Arg.Looseness] - 1) / 2;
    tree.margin = args.reals[Arg.Margin];
  }
}
