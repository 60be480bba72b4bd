// Exports that create an index, and tell the bindings where things are.

import { OUTBOX_WORDS } from '../base/limits';
import { words } from '../base/pointer';
import { Context, PAGE_WORDS } from '../context/context';
import { listLengthFor } from '../context/scratch';
import { Index } from '../index/index';
import { initialise } from '../index/membership';
import { writeGuards } from '../index/validate';
import { Area, Arg, Measure } from '../protocol';
import { valuesLength } from '../queries/sums/sums';

/** The first byte that is free for contexts and indexes. Below it are only constants. */
export function heapBase(): usize {
  return (__heap_base + 63) & -64;
}

/** Or null: a memory that is near its limit has fewer contexts than there are threads. */
export function contextOfThread(ctx: Context, thread: i32): Context | null {
  return thread < ctx.threads ? ctx.ofThread(thread) : null;
}

/** For an index with the creation options in the argument block. */
export function measure(ctx: Context, what: Measure): f64 {
  const index = changetype<Index>(ctx.driverMemory);
  const bytes = index.layOut(ctx.args, 0);
  if (what == Measure.Block) return bytes;
  if (what == Measure.Arrays) return index.arraysBytes;
  return what == Measure.ListLength ? listLengthFor(index.items.capacity) : index.stackLength;
}

/** Both addresses are multiples of 64. `isRecycled` says that either place may hold something other than zeros. */
export function create(ctx: Context, index: Index, arraysAt: usize, isRecycled: bool): void {
  index.layOut(ctx.args, arraysAt);
  ctx.enter(index.items);
  initialise(ctx, index, isRecycled);
  if (!ASC_NO_ASSERT) writeGuards(index);
}

/** Laid out as the header of one of AssemblyScript's typed arrays. */
function headerOf(ctx: Context, array: usize, length: i32): usize {
  const header = words(ctx.driverMemory);
  header[1] = <i32>array;
  header[2] = length << 2;
  return header.at(0);
}

/** Returns a header from which the loader makes a view of an area. It lasts until the next call. A context's areas need no index. */
export function describe(ctx: Context, index: Index, area: Area): usize {
  const arrays = index.arrays;
  const items = index.items;
  // prettier-ignore
  switch (area) {
    case Area.Args: return headerOf(ctx, ctx.args.ints.at(0), Arg.End);
    case Area.Page: return headerOf(ctx, ctx.page.at(0), PAGE_WORDS);
    case Area.Distances: return headerOf(ctx, ctx.candidates.keys.at(0), ctx.scratch.listLength);
    case Area.Ids: return headerOf(ctx, ctx.candidates.ids.at(0), ctx.scratch.listLength);
    case Area.Values: return headerOf(ctx, ctx.scratch.bottom.at(0), valuesLength(index));
    case Area.Positions: return headerOf(ctx, arrays.positions.at(0), arrays.positionCount);
    case Area.Sizes: return headerOf(ctx, arrays.sizes.at(0), arrays.capacity * arrays.storedSizes);
    case Area.Rotations: return headerOf(ctx, arrays.rotations.at(0), arrays.capacity * arrays.rotationWidth);
    case Area.Layers: return headerOf(ctx, arrays.layers.at(0), arrays.capacity);
    case Area.Lines: return headerOf(ctx, arrays.lines.at(0), arrays.hasLines ? arrays.capacity : 0);
    case Area.SnapshotLayers: return headerOf(ctx, items.layers.at(0), items.capacity);
    case Area.SnapshotFields: return headerOf(ctx, items.field(0).at(0), items.fields * (items.pitch >> 2));
    case Area.Records: return headerOf(ctx, items.records.at(0), items.capacity * items.recordLength);
    default: return headerOf(ctx, ctx.outbox.of(area - Area.Outbox).words.at(0), OUTBOX_WORDS);
  }
}
