// `neighbors` and `nearestEach`: a nearest query for each row. Rows are taken a window at a time and
// answered along a space-filling curve, so that each finds the cache warm and a radius to start from.

import { intArgs } from '../memory/args';
import { BOX_BYTES, Box, empty, stretch } from '../memory/box';
import { outbox } from '../memory/outbox';
import { Reals, Words, pourWords } from '../memory/run';
import { Scratch } from '../memory/scratch';
import { Arg, NONE } from '../protocol';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { TINY } from '../shape/numbers';
import { anticipate } from '../world/auto';
import { auditGrid, chargeGrid } from '../world/walk';
import { World } from '../world/world';
import { Near, prepareProbe, probeFromPoint, probeFromSlot } from './near';
import { findNearest } from './nearest';
import { query } from './query';
import { rangeTest } from './range';

/** A hint is kept for a probe that is within this many hinted radii of the last. */
const HINT_RANGE: f32 = 6;

/** Rows are assumed no longer than this until one is. */
const USUAL_ROW = 16;

const extent = changetype<Box>(memory.data(BOX_BYTES, 8));

/**
 * How a window divides the bench, in half units. A rebuild spoils the front, but not the probes.
 *
 *     distances × 5 │ ids × 5 │ order │ starts │ lengths │ probes × 3
 */
@unmanaged
export class Window {
  @inline private part(halves: i32, margins: i32): Words {
    return changetype<Scratch>(this).bench.from(halves * this.mostRows + 16 * margins);
  }

  @inline get mostRows(): i32 {
    return changetype<Scratch>(this).unit >> 1;
  }

  @inline get mostEntries(): i32 {
    return 5 * this.mostRows;
  }

  @inline get distances(): Words {
    return this.part(0, 0);
  }

  @inline get ids(): Words {
    return this.part(5, 1);
  }

  @inline get order(): Words {
    return this.part(10, 2);
  }

  @inline get starts(): Words {
    return this.part(11, 3);
  }

  @inline get lengths(): Words {
    return this.part(12, 3);
  }

  @inline get probes(): Reals {
    return changetype<Reals>(this.part(13, 3));
  }
}

@inline export function windowOf(world: World): Window {
  return changetype<Window>(world.scratch);
}

/** Spaces out a coordinate's bits for interleaving: 15 bits in 2D, 10 in 3D. */
@inline function spreadBits(x: i32, dims: i32): i32 {
  if (dims == 2) {
    x = (x | (x << 8)) & 0x00ff00ff;
    x = (x | (x << 4)) & 0x0f0f0f0f;
    x = (x | (x << 2)) & 0x33333333;
    return (x | (x << 1)) & 0x55555555;
  }
  x = (x | (x << 16)) & 0x030000ff;
  x = (x | (x << 8)) & 0x0300f00f;
  x = (x | (x << 4)) & 0x030c30c3;
  return (x | (x << 2)) & 0x09249249;
}

/** Orders the rows listed in `found` by the Morton codes of their probes. Returns how many there are. */
function orderRows(world: World, probes: Reals): i32 {
  const dims = world.items.dims;
  const count = found.count;
  empty(extent);
  for (let i = 0; i < count; i++)
    stretch(extent, probes.from(found.ids[i] * dims), probes.from(found.ids[i] * dims), dims);
  const scale = <f32>(dims == 2 ? 32766 : 1022) / (extent.widestSide(dims) + TINY);
  for (let i = 0; i < count; i++) {
    const probe = probes.from(found.ids[i] * dims);
    let code = 0;
    for (let axis = 0; axis < dims; axis++)
      code |= spreadBits(<i32>((probe[axis] - extent.lo[axis]) * scale), dims) << axis;
    found.keys[i] = code;
  }
  sort(found, count, false, world.scratch);
  pourWords(windowOf(world).order, found.ids, count);
  return count;
}

/** Lists in `found` those of a window's ids that get a row, and copies out their centres. */
function listAskers(world: World, first: i32, count: i32): void {
  const items = world.items;
  const slots = world.slots;
  const rowMask = intArgs[Arg.RowMask];
  const isForAll = !intArgs[Arg.HasBetween];
  for (let row = 0; row < count; row++) {
    const id = first + row;
    if (!items.has(id) || !(isForAll || items.layers[id] & rowMask) || !slots.take(items, id)) continue;
    slots.readCentre(slots.hand, windowOf(world).probes.from(row * items.dims));
    found.push(0, row);
  }
}

/** The lane tests take one mask. With `between` as well as `mask`, this is the other. */
function isMasked(id: i32): bool {
  return !(query.layers[id] & intArgs[Arg.Mask]);
}

@inline function isNear(a: Reals, b: Reals, distance: f32, dims: i32): bool {
  let apart: f32 = 0;
  for (let axis = 0; axis < dims; axis++) apart += abs(a[axis] - b[axis]);
  return apart <= distance;
}

/** Answers `count` rows from `first`. Fails if they do not fit, or if the structure changed on the way. */
function answerWindow(world: World, first: i32, count: i32, areItems: bool): bool {
  const window = windowOf(world);
  const dims = world.items.dims;
  const probes = window.probes.from(areItems ? 0 : first * dims);
  found.useArrays(world.scratch);
  if (areItems) listAskers(world, first, count);
  else for (let row = 0; row < count; row++) found.push(0, row);
  for (let row = 0; row < count; row++) window.starts[row] = window.lengths[row] = 0;

  let stored = 0;
  let hint: f32 = 0;
  let previous = probes;
  for (let i = 0, rows = orderRows(world, probes); i < rows; i++) {
    const row = window.order[i];
    const probe = probes.from(row * dims);
    probeFromPoint(probe);
    if (areItems && query.solid) {
      world.slots.take(world.items, first + row);
      probeFromSlot(world.slots, world.slots.hand);
    }
    query.begin(intArgs[Arg.CandidateMask], areItems ? first + row : NONE);
    if (intArgs[Arg.Mask] != intArgs[Arg.CandidateMask]) query.veto = isMasked;
    hint = findNearest(
      world,
      intArgs[Arg.Limit],
      intArgs[Arg.Distance],
      true,
      isNear(probe, previous, HINT_RANGE * hint, dims) ? hint : 0,
    );
    previous = probe;

    const length = found.count;
    world.noteTested(query.tested);
    chargeGrid(world, 16 * length + 512);
    if (auditGrid(world) || stored + length > window.mostEntries) return false;
    pourWords(window.distances.from(stored), found.keys, length);
    pourWords(window.ids.from(stored), found.ids, length);
    window.starts[row] = stored;
    window.lengths[row] = length;
    stored += length;
  }
  return true;
}

function postWindow(window: Window, count: i32): void {
  for (let row = 0; row < count; row++) {
    let start = window.starts[row];
    for (const end = start + window.lengths[row]; start < end;) {
      const length = min(end - start, outbox.room);
      pourWords(outbox.words.from(outbox.count), window.ids.from(start), length);
      pourWords(changetype<Words>(outbox.distances).from(outbox.count), window.distances.from(start), length);
      outbox.advance(length);
      start += length;
    }
    outbox.endRow();
  }
}

/** Posts a row for each id below `rows`, or for each of so many points in the window's probes. */
export function postRows(world: World, rows: i32, areItems: bool): void {
  anticipate(world, <f32>(areItems ? world.items.size : rows));
  const window = windowOf(world);
  query.test = rangeTest<Near>(world.slots);
  query.layers = world.items.layers;
  prepareProbe(world.items.shape);
  outbox.open();
  let most = min(window.mostRows, window.mostEntries / max(min(intArgs[Arg.Limit], USUAL_ROW), 1));
  for (let first = 0; first < rows && outbox.wanted;) {
    const count = min(most, rows - first);
    if (answerWindow(world, first, count, areItems)) {
      postWindow(window, count);
      first += count;
    } else most = max(count >> 2, 1);
  }
  outbox.flush();
}
