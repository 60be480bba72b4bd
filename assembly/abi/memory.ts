// Exports that create an index, and tell the bindings where things are.

import { MARGIN } from '../base/allocator';
import { LONGEST_CHUNK, OUTBOX_WORDS } from '../base/limits';
import { words } from '../base/pointer';
import { HEADER_BYTES, Index } from '../index/index';
import { initialise } from '../index/membership';
import { Options } from '../index/options';
import { writeGuards } from '../index/validate';
import { Area, Arg, Limit, PlaneField } from '../protocol';
import {
  BODY_PAGE_BYTES,
  SPILL_PAGE,
  WORKSPACE,
  WORKSPACE_BYTES,
  attachWorkspace,
  bodyPage,
  outbox,
  partCost,
} from '../workspace/workspace';
import { boxArg, intArgs, planeArgs, realArgs } from './arguments';

const options = changetype<Options>(memory.data(offsetof<Options>(), 8));

function readOptions(): Options {
  options.capacity = intArgs[Arg.Capacity];
  options.structure = intArgs[Arg.Structure];
  options.shape = intArgs[Arg.Shape];
  options.axes = intArgs[Arg.Axes];
  options.stride = intArgs[Arg.Stride];
  options.offset = intArgs[Arg.Offset];
  options.split = intArgs[Arg.Split];
  options.leafSize = intArgs[Arg.LeafSize];
  options.mergeSize = intArgs[Arg.MergeSize];
  options.maxDepth = intArgs[Arg.MaxDepth];
  options.looseness = realArgs[Arg.Looseness];
  options.margin = realArgs[Arg.Margin];
  options.cellSize = realArgs[Arg.CellSize];
  options.bounds = intArgs[Arg.HasBounds] ? boxArg : null;
  return options;
}

const measured = changetype<Index>(memory.data(<i32>HEADER_BYTES, 64));

/** The bytes of the block for an index with these options. */
export function measure(): f64 {
  return measured.layOut(readOptions(), 0);
}

/** The bytes of the caller's arrays, for the index last measured. */
export function measureArrays(): f64 {
  return measured.arraysBytes;
}

/** Both addresses are multiples of 64. `isRecycled` says that either place may hold something other than zeros. */
export function create(index: Index, arraysAt: usize, isRecycled: bool): void {
  index.layOut(readOptions(), arraysAt);
  attachWorkspace(index.scratchLayout, index.items);
  initialise(index, isRecycled);
  if (!ASC_NO_ASSERT) writeGuards(index);
}

/** The kernel's own areas need no index. */
export function address(index: Index, area: Area): usize {
  // prettier-ignore
  switch (area) {
    case Area.Args: return intArgs.at(0);
    case Area.Planes: return planeArgs.at(0);
    case Area.Workspace: return WORKSPACE;
    case Area.OutboxWords: return outbox.words.at(0);
    case Area.OutboxDistances: return outbox.distances.at(0);
    case Area.OutboxRowHeads: return outbox.rowHeads.at(0);
    case Area.SpillPage: return SPILL_PAGE;
    case Area.BodyPage: return changetype<usize>(bodyPage);
    case Area.PartCost: return changetype<usize>(partCost);
    case Area.Heap: return (__heap_base + 63) & -64;
    case Area.Positions: return index.arrays.positions.at(0);
    case Area.Sizes: return index.arrays.sizes.at(0);
    case Area.Rotations: return index.arrays.rotations.at(0);
    case Area.Layers: return index.arrays.layers.at(0);
    case Area.SnapshotLayers: return index.items.layers.at(0);
    case Area.SnapshotFields: return index.items.base;
    case Area.Records: return index.items.records.at(0);
    case Area.Scratch: return index.scratchLayout.keys.at(-MARGIN);
    case Area.Ids: return index.scratchLayout.ids.at(0);
    case Area.Distances: return index.scratchLayout.keys.at(0);
    case Area.Exchange: return index.scratchLayout.bottom.at(0);
    default: return unreachable();
  }
}

/** In words, of the areas that are arrays. */
function length(index: Index, area: Area): i32 {
  // prettier-ignore
  switch (area) {
    case Area.Args: return Arg.End;
    case Area.Planes: return Limit.Planes * PlaneField.End;
    case Area.Workspace: return <i32>WORKSPACE_BYTES >> 2;
    case Area.OutboxWords: case Area.OutboxDistances: case Area.OutboxRowHeads: return OUTBOX_WORDS;
    case Area.SpillPage: return LONGEST_CHUNK;
    case Area.BodyPage: return BODY_PAGE_BYTES >> 2;
    case Area.PartCost: return Limit.PartCostWords;
    case Area.Positions: return index.arrays.positionCount;
    case Area.Sizes: return index.arrays.capacity * index.arrays.storedSizes;
    case Area.Rotations: return index.arrays.capacity * index.arrays.rotationWidth;
    case Area.Layers: case Area.SnapshotLayers: return index.arrays.capacity;
    case Area.SnapshotFields: return index.items.fields * (index.items.pitch >> 2);
    case Area.Records: return index.items.capacity * index.items.recordLength;
    case Area.Ids: case Area.Distances: return index.scratchLayout.length;
    case Area.Exchange: return (index.scratchLayout.length >> 1) * Arg.QuestionEnd;
    default: return unreachable();
  }
}

/** Laid out as the header of one of AssemblyScript's typed arrays. */
const header = words(memory.data(12, 4));

/** Returns a header from which the loader makes a view of an area. It lasts until the next call. */
export function describe(index: Index, area: Area): usize {
  header[1] = <i32>address(index, area);
  header[2] = length(index, area) << 2;
  return header.at(0);
}
