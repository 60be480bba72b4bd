// Copying items from the caller's arrays to the snapshot, once check.ts has passed them. `body` is space to work in.

import { F, I, LANES } from 'lanes';
import { wordsFor } from '../base/bitset';
import { Words, copyWords, words } from '../base/pointer';
import { Body } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { Arrays } from './arrays';
import { writeRecord } from './bodies';
import { Items } from './items';
import { lowestBit, nextWord } from './sparse-set';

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

export function copyItem(arrays: Arrays, items: Items, id: i32, body: Body): void {
  items.layers[id] = arrays.layers[id];
  for (let field = 0; field < items.fields; field++) items.column(field)[id] = load<i32>(arrays.address(field, id));
  if (items.isOriented) turnBoxes(arrays, items, id, 1, body);
}

/** Copies a field of the ids below `end`, and the next field too if one load reads both. Returns how many fields. */
function copyField(arrays: Arrays, items: Items, field: i32, end: i32): i32 {
  const to = items.field(field);
  const step = arrays.step(field);
  let at = arrays.origins[field];
  let id = 0;

  if (step == 4) {
    copyWords(items.column(field), words(at), end);
    return 1;
  }

  // Positions and half-sizes lie like this in 2D, unless a stride has been asked for.
  if (step == 8 && field + 1 < items.fields && arrays.origins[field + 1] == at + 4) {
    const next = items.field(field + 1);
    do {
      const low = F.load(at);
      const high = F.load(at + LANES * 4);
      F.store(to.at(id), F.evens(low, high));
      F.store(next.at(id), F.odds(low, high));
      at += LANES * 8;
    } while ((id += LANES) < end);
    return 2;
  }

  for (; id < end; id += LANES, at += step * LANES) F.store(to.at(id), F.gather(at, step));
  return 1;
}

/** Takes off every layer those of the 32 ids from `first` whose bits are set. */
export function hideIds(items: Items, first: i32, bits: i32): void {
  const layers: Words = items.layers.from(first);
  if (bits == -1) for (let bit = 0; bit < 32; bit += LANES) I.store(layers.at(bit), I.splat(0));
  else for (; bits; bits &= bits - 1) layers[lowestBit(bits)] = 0;
}

/** Copies all the items that are present. */
export function copyAllItems(arrays: Arrays, items: Items, body: Body): void {
  const present = items.present;
  const idEnd = items.idEnd;
  const end = wordsFor(idEnd);
  items.largestSize = arrays.largestSize;

  if (items.isSparse) {
    for (let word = nextWord(present, 0, end); word < end; word = nextWord(present, word + 1, end))
      for (let bits = present[word]; bits; bits &= bits - 1)
        copyItem(arrays, items, (word << 5) + lowestBit(bits), body);
    return;
  }

  for (let field = 0; field < items.fields;) field += copyField(arrays, items, field, idEnd);
  copyWords(items.layers, arrays.layers, idEnd);
  for (let word = 0; items.size < idEnd && word < end; word++) hideIds(items, word << 5, ~present[word]);
  for (let id = 0; items.isOriented && id < idEnd; id += LANES)
    turnBoxes(arrays, items, id, min(idEnd - id, LANES), body);
}
