// Copying items from the caller's arrays to the snapshot.

import { F, I, Ints, LANES, M } from 'lanes';
import { wordsFor } from '../base/bitset';
import { LEAST_SHARED_PARTS, PASS_PART } from '../base/limits';
import { LARGEST_BITS, fastMax, fromBits, toBits } from '../base/numbers';
import { Words, copyWords, isUniform, words } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { NONE } from '../protocol';
import { Arrays } from '../store/arrays';
import { firstInvalid, isValidItem } from '../store/check';
import { Items, areSparse } from '../store/items';
import { listIds, lowestBit } from '../store/sparse-set';

/** For a vector of items from id `first` on: keeps `count` as records, and their bounds as their fields. */
function makeRecords(ctx: Context, arrays: Arrays, items: Items, first: i32, count: i32): void {
  const body = ctx.itemBody;
  const dims = items.dims;
  const width = arrays.rotationWidth;
  for (let vertex = 0, field = 0; field < arrays.sizesEnd; vertex++) {
    const to = vertex < arrays.vertexCount ? body.vertex(vertex) : body.half;
    for (let axis = 0; axis < dims && field < arrays.sizesEnd; axis++, field++)
      to[axis] = F.gather(arrays.address(field, first), arrays.step(field));
  }
  for (let part = 0; part < width; part++)
    body.rotation[part] = F.gather(arrays.rotations.at(first * width + part), 4 * width);

  items.writeRecords(body, dims, items.recordOf(first), count);
  for (let axis = 0; axis < dims; axis++) {
    for (let lane = 0; lane < count; lane++) {
      items.field(axis)[first + lane] = load<f32>(body.item(lane).centre.at(axis));
      items.field(dims + axis)[first + lane] = load<f32>(body.item(lane).extent.at(axis));
    }
  }
}

/** For an item that has been checked. */
export function copyItem(ctx: Context, arrays: Arrays, items: Items, id: i32): void {
  const layers = arrays.layers[id];
  if (layers != items.sharedLayers) items.sharedLayers = 0;
  // Writing what is there already would cost a miss of the cache.
  if (!items.sharedLayers || id >= items.idEnd) items.layers[id] = layers;
  if (items.hasRecords) return makeRecords(ctx, arrays, items, id, 1);
  for (let field = 0; field < items.fields; field++) items.column(field)[id] = load<i32>(arrays.address(field, id));
}

/** Ids that a turn of the copying loop takes. */
const CHUNK = 4 * LANES;

/**
 * Copies a vector of numbers that lie `step` bytes apart, and returns their `kept` bits. With `isPaired` it also copies those
 * between, to the next column, and returns the greater of each two.
 */
@inline function draftVector(from: usize, step: usize, to: usize, pitch: i32, kept: Ints, isPaired: bool): Ints {
  let numbers = I.load(from);
  if (isPaired) {
    const next = I.load(from + 4 * LANES);
    I.store(to, I.evens(numbers, next));
    I.store(to + pitch, I.odds(numbers, next));
    return I.maxUnsigned(I.and(numbers, kept), I.and(next, kept));
  }
  if (LANES > 1 && step != 4) numbers = I.gather(from, step);
  I.store(to, numbers);
  return I.and(numbers, kept);
}

/** Drafts a field of a whole number of chunks of ids. */
@inline function draftChunks(
  arrays: Arrays,
  items: Items,
  field: i32,
  start: i32,
  end: i32,
  kept: Ints,
  isPaired: bool,
): Ints {
  const step = arrays.step(field);
  const leap = step * LANES;
  const pitch = items.pitch;
  const column = items.draft + field * pitch;
  const last = column + 4 * start;
  let from = arrays.address(field, end);
  let to = column + 4 * end;
  let most = I.splat(0);

  // Backward, since the end of the array, which the caller wrote last, is still in the cache.
  do {
    from -= 4 * leap;
    to -= 4 * CHUNK;
    most = I.maxUnsigned(most, draftVector(from + 3 * leap, step, to + 12 * LANES, pitch, kept, isPaired));
    most = I.maxUnsigned(most, draftVector(from + 2 * leap, step, to + 8 * LANES, pitch, kept, isPaired));
    most = I.maxUnsigned(most, draftVector(from + leap, step, to + 4 * LANES, pitch, kept, isPaired));
    most = I.maxUnsigned(most, draftVector(from, step, to, pitch, kept, isPaired));
  } while (to != last);
  return most;
}

/**
 * Drafts the coordinates or the sizes of a range of ids, present or not. Returns the bits of the greatest magnitude, by
 * which a NaN is greater than any number, and so is a negative size.
 */
function draftFields(arrays: Arrays, items: Items, firstField: i32, endField: i32, start: i32, end: i32): u32 {
  const kept = -1 >>> i32(firstField < items.dims);
  const chunksEnd = end & -CHUNK;
  let most = I.splat(0);

  // So positions and half-sizes lie in 2D, unless a stride has been asked for.
  const isPaired = arrays.step(firstField) == 8;
  if (chunksEnd > start && isPaired)
    most = draftChunks(arrays, items, firstField, start, chunksEnd, I.splat(kept), true);
  for (let field = firstField; field < endField; field++) {
    if (chunksEnd > start && !isPaired)
      most = I.maxUnsigned(most, draftChunks(arrays, items, field, start, chunksEnd, I.splat(kept), false));
    const column = words(items.draft + field * items.pitch);
    for (let id = chunksEnd; id < end; id++)
      most = I.maxUnsigned(most, I.splat((column[id] = load<i32>(arrays.address(field, id))) & kept));
  }
  return I.union(most) < 0 ? -1 : I.greatest(most);
}

/** Sparse ids are only listed and checked. The list is kept, since finding them takes longer than all the rest. */
function listSparse(arrays: Arrays, items: Items, set: Words, size: i32, idEnd: i32): i32 {
  const ids = words(items.draft);
  if (set != items.present || !items.isListed) listIds(set, wordsFor(idEnd), ids);
  items.isListed = set == items.present;
  for (let i = 0; i < size; i++) if (!isValidItem(arrays, ids[i])) return ids[i];
  return NONE;
}

function copySparse(ctx: Context, arrays: Arrays, items: Items): void {
  const ids = words(items.draft);
  items.isListed = true;
  items.largestSize = 0;
  for (let i = 0; i < items.size; i++) {
    copyItem(ctx, arrays, items, ids[i]);
    if (items.isSolid) items.largestSize = fastMax(items.largestSize, items.sizeOf(ids[i]));
  }
}

/** A reading of all the items: the job, and what its parts have found. */
@unmanaged
export class Draft {
  arrays: Arrays;
  items: Items;
  idEnd: i32;
  /** For each part, the bits of its greatest coordinate and of its greatest size, and its `sharedLayers`. */
  coordinates: Words;
  sizes: Words;
  layers: Words;
  /** Whether the snapshot's layers differ from the caller's. */
  needsLayers: bool;

  @inline get parts(): i32 {
    return countParts(this.idEnd, PASS_PART);
  }
}

/** The caller frees it. */
export function openDraft(ctx: Context, arrays: Arrays, items: Items, idEnd: i32): Draft {
  const draft = ctx.scratch.create<Draft>();
  draft.arrays = arrays;
  draft.items = items;
  draft.idEnd = idEnd;
  draft.coordinates = ctx.scratch.allocate(3 * draft.parts);
  draft.sizes = draft.coordinates.from(draft.parts);
  draft.layers = draft.sizes.from(draft.parts);
  return draft;
}

function draftPart(_ctx: Context, draft: Draft, turn: i32): void {
  const arrays = draft.arrays;
  const items = draft.items;
  // Backward, as each part goes.
  const part = draft.parts - 1 - turn;
  const start = part * PASS_PART;
  const end = min(start + PASS_PART, draft.idEnd);
  // Vertices would not fit the columns. As if they had failed this pass, they are checked one by one.
  if (items.vertexCount > 1) draft.coordinates[part] = draft.sizes[part] = -1;
  else {
    draft.coordinates[part] = draftFields(arrays, items, 0, items.dims, start, end);
    draft.sizes[part] = items.isSolid ? draftFields(arrays, items, items.dims, items.fields, start, end) : 0;
  }
  // Many games never set layers. Seeing that costs half as much as copying them, and spares every later look at them.
  draft.layers[part] = isUniform(arrays.layers.from(start), end - start) ? arrays.layers[start] : 0;
}

function greatestOf(bits: Words, count: i32): u32 {
  let greatest: u32 = 0;
  for (let i = 0; i < count; i++) greatest = max<u32>(greatest, bits[i]);
  return greatest;
}

/**
 * The first step in reading the `size` ids of a set, which changes no item: checks them, and copies them to the draft's columns
 * in the same pass. Returns the lowest id with invalid numbers, or NONE.
 */
export function fillDraft(ctx: Context, draft: Draft, set: Words, size: i32): i32 {
  const items = draft.items;
  if (areSparse(size, draft.idEnd)) return listSparse(draft.arrays, items, set, size, draft.idEnd);
  items.isListed = false;
  runJob<Draft>(ctx, draftPart, draft, draft.parts);
  // If they are too great, the fault may lie with an absent id.
  const areValid = greatestOf(draft.coordinates, 2 * draft.parts) <= <u32>LARGEST_BITS;
  return firstInvalid(draft.arrays, set, draft.idEnd, areValid ? draft.arrays.sizesEnd : 0);
}

/** Takes off every layer those of the 32 ids from `first` whose bits are set. */
export function hideIds(items: Items, first: i32, bits: i32): void {
  const layers = items.layers.from(first);
  if (bits == -1) for (let bit = 0; bit < 32; bit += LANES) I.store(layers.at(bit), I.splat(0));
  else for (; bits; bits &= bits - 1) layers[lowestBit(bits)] = 0;
}

/** The draft's own measure takes in absent ids, which may hold anything, and cannot tell a size of -0 from a negative one. */
function largestOnLayers(items: Items, start: i32, end: i32): f32 {
  let largest = F.splat(0);
  for (let field = items.dims; field < items.fields; field++) {
    for (let id = start; id < end; id += LANES) {
      const isShown = M.unless(M.first(end - id), I.equal(I.load(items.layers.at(id)), I.splat(0)));
      largest = F.max(largest, F.orZero(isShown, F.load(items.field(field).at(id))));
    }
  }
  return F.greatest(largest);
}

function adoptPart(ctx: Context, draft: Draft, part: i32): void {
  const items = draft.items;
  const start = part * PASS_PART;
  const end = min(start + PASS_PART, draft.idEnd);
  if (draft.needsLayers) copyWords(items.layers.from(start), draft.arrays.layers.from(start), end - start);
  const hasGaps = items.size < items.idEnd;
  for (let first = start; hasGaps && first < end; first += 32) hideIds(items, first, ~items.present[first >> 5]);
  for (let id = start; items.hasRecords && id < end; id += LANES)
    makeRecords(ctx, draft.arrays, items, id, min(end - id, LANES));
  if (hasGaps || items.hasRecords || draft.sizes[part] < 0)
    draft.sizes[part] = toBits(largestOnLayers(items, start, end));
}

/** The second step, once that set is the present ids. */
export function adoptDraft(ctx: Context, draft: Draft): void {
  const items = draft.items;
  if (items.isSparse) return copySparse(ctx, draft.arrays, items);
  const columns = items.draft;
  items.draft = items.base;
  items.base = columns;

  const isAlike = items.size > 0 && items.size == items.idEnd && isUniform(draft.layers, draft.parts);
  const shared = isAlike ? draft.layers[0] : 0;
  draft.needsLayers = !shared || shared != items.sharedLayers;
  items.sharedLayers = 0;
  // Otherwise a part has too little to do to be worth sharing.
  const isLong = draft.needsLayers || items.hasRecords;
  runJob<Draft>(ctx, adoptPart, draft, draft.parts, isLong ? LEAST_SHARED_PARTS : i32.MAX_VALUE);
  items.sharedLayers = shared;
  items.largestSize = fromBits(greatestOf(draft.sizes, draft.parts) & i32.MAX_VALUE);
}
