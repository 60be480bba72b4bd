// Copying items from the caller's arrays to the snapshot. `body` is space to work in.

import { F, I, Ints, LANES, M } from 'lanes';
import { wordsFor } from '../base/bitset';
import { LARGEST_BITS, fastMax, fromBits } from '../base/numbers';
import { Words, copyWords, isUniform, words } from '../base/pointer';
import { NONE } from '../protocol';
import { Body } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { Arrays } from './arrays';
import { writeRecord } from './bodies';
import { firstInvalid, isValidItem } from './check';
import { Items, areSparse } from './items';
import { listMembers, lowestBit } from './sparse-set';

/** For a vector of oriented boxes from id `first` on, whose fields have just been copied: keeps `count` as records. */
function turnBoxes(arrays: Arrays, items: Items, first: i32, count: i32, body: Body): void {
  const dims = items.dims;
  const width = arrays.rotationWidth;
  body.begin(items.shape, dims);
  for (let axis = 0; axis < dims; axis++) {
    body.centre[axis] = F.load(items.field(axis).at(first));
    body.half[axis] = F.load(items.field(dims + axis).at(first));
  }
  for (let part = 0; part < width; part++)
    body.rotation[part] = F.gather(arrays.rotations.at(first * width + part), 4 * width);

  turn(body);
  for (let lane = 0; lane < count; lane++) writeRecord(items, first + lane, body.item(lane));
}

/** For an item that has been checked. */
export function copyItem(arrays: Arrays, items: Items, id: i32, body: Body): void {
  const layers = arrays.layers[id];
  if (layers != items.sharedLayers) items.sharedLayers = 0;
  // Writing what is there already would cost a miss of the cache.
  if (!items.sharedLayers || id >= items.idEnd) items.layers[id] = layers;
  for (let field = 0; field < items.fields; field++) items.column(field)[id] = load<i32>(arrays.address(field, id));
  if (items.isOriented) turnBoxes(arrays, items, id, 1, body);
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
@inline function draftChunks(arrays: Arrays, items: Items, field: i32, end: i32, kept: Ints, isPaired: bool): Ints {
  const step = arrays.step(field);
  const leap = step * LANES;
  const pitch = items.pitch;
  const column = items.draft + field * pitch;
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
  } while (to != column);
  return most;
}

/**
 * Drafts the coordinates or the sizes of the ids below `end`, present or not. Returns the bits of the greatest magnitude, by
 * which a NaN is greater than any number, and so is a negative size.
 */
function draftFields(arrays: Arrays, items: Items, firstField: i32, endField: i32, end: i32): u32 {
  const kept = -1 >>> i32(firstField < items.dims);
  const chunksEnd = end & -CHUNK;
  let most = I.splat(0);

  // So positions and half-sizes lie in 2D, unless a stride has been asked for.
  const isPaired = arrays.step(firstField) == 8;
  if (chunksEnd && isPaired) most = draftChunks(arrays, items, firstField, chunksEnd, I.splat(kept), true);
  for (let field = firstField; field < endField; field++) {
    if (chunksEnd && !isPaired)
      most = I.maxUnsigned(most, draftChunks(arrays, items, field, chunksEnd, I.splat(kept), false));
    const column = words(items.draft + field * items.pitch);
    for (let id = chunksEnd; id < end; id++)
      most = I.maxUnsigned(most, I.splat((column[id] = load<i32>(arrays.address(field, id))) & kept));
  }
  return I.union(most) < 0 ? -1 : I.greatest(most);
}

/** Sparse ids are only listed and checked. The list is kept, since finding them takes longer than all the rest. */
function listSparse(arrays: Arrays, items: Items, set: Words, size: i32, idEnd: i32): i32 {
  const ids = words(items.draft);
  if (set != items.present || !items.isListed) listMembers(set, wordsFor(idEnd), ids);
  items.isListed = set == items.present;
  for (let i = 0; i < size; i++) if (!isValidItem(arrays, ids[i])) return ids[i];
  return NONE;
}

function copySparse(arrays: Arrays, items: Items, body: Body): void {
  const ids = words(items.draft);
  items.isListed = true;
  items.largestSize = 0;
  for (let i = 0; i < items.size; i++) {
    copyItem(arrays, items, ids[i], body);
    if (items.isSolid) items.largestSize = fastMax(items.largestSize, items.sizeOf(ids[i]));
  }
}

/**
 * The first step in reading the `size` ids of a set, which changes no item: checks them, and copies them to the draft in the
 * same pass. Returns the lowest id with invalid numbers, or NONE.
 */
export function draftItems(arrays: Arrays, items: Items, set: Words, size: i32, idEnd: i32): i32 {
  if (areSparse(size, idEnd)) return listSparse(arrays, items, set, size, idEnd);
  items.isListed = false;
  let firstUnsure = 0;
  if (size) {
    const coordinates = draftFields(arrays, items, 0, items.dims, idEnd);
    const sizes = items.isSolid ? draftFields(arrays, items, items.dims, items.fields, idEnd) : 0;
    arrays.largestSize = fromBits(sizes);
    // If they are too great, the fault may lie with an absent id.
    if (max(coordinates, sizes) <= <u32>LARGEST_BITS) firstUnsure = items.fields;
  }
  return firstInvalid(arrays, set, idEnd, firstUnsure);
}

/** Takes off every layer those of the 32 ids from `first` whose bits are set. */
export function hideIds(items: Items, first: i32, bits: i32): void {
  const layers = items.layers.from(first);
  if (bits) items.sharedLayers = 0;
  if (bits == -1) for (let bit = 0; bit < 32; bit += LANES) I.store(layers.at(bit), I.splat(0));
  else for (; bits; bits &= bits - 1) layers[lowestBit(bits)] = 0;
}

function copyLayers(arrays: Arrays, items: Items): void {
  const idEnd = items.idEnd;
  // Many games never set layers. Seeing that costs half as much as copying them, and spares every later look at them.
  const shared = items.size == idEnd && isUniform(arrays.layers, idEnd) ? arrays.layers[0] : 0;
  if (shared && shared == items.sharedLayers) return;

  copyWords(items.layers, arrays.layers, idEnd);
  for (let word = 0; items.size < idEnd && word < wordsFor(idEnd); word++)
    hideIds(items, word << 5, ~items.present[word]);
  items.sharedLayers = shared;
}

/** The draft's own measure takes in absent ids, which may hold anything. */
function largestOnLayers(items: Items): f32 {
  let largest = F.splat(0);
  for (let field = items.dims; field < items.fields; field++) {
    for (let id = 0; id < items.idEnd; id += LANES) {
      const isShown = M.unless(M.first(items.idEnd - id), I.equal(I.load(items.layers.at(id)), I.splat(0)));
      largest = F.max(largest, F.orZero(isShown, F.load(items.field(field).at(id))));
    }
  }
  return F.greatest(largest);
}

/** The second step, once that set is the present ids. */
export function adoptDraft(arrays: Arrays, items: Items, body: Body): void {
  if (items.isSparse) return copySparse(arrays, items, body);
  const idEnd = items.idEnd;
  const draft = items.draft;
  items.draft = items.base;
  items.base = draft;
  copyLayers(arrays, items);
  items.largestSize = items.size < idEnd ? largestOnLayers(items) : arrays.largestSize;
  for (let id = 0; items.isOriented && id < idEnd; id += LANES)
    turnBoxes(arrays, items, id, min(idEnd - id, LANES), body);
}
