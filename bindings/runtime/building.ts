// Filling a block with items.

import { Area, NONE, Stat } from '../../assembly/protocol.js';
import type { NumberList } from '../check/lists.js';
import { isId, refuseId } from '../check/refuse.js';
import type { Block } from './block.js';

function readOnce({ exports, kernel, address }: Block, areProposed: boolean): number {
  return areProposed
    ? exports.adoptProposed(kernel.context, address)
    : exports.updateAll(kernel.context, address);
}

/** Reads the arrays of the proposed ids, or else of the present ones. */
export function readItems(block: Block, areProposed: boolean): void {
  let invalid: number;
  try {
    invalid = readOnce(block, areProposed);
  } catch (error) {
    // A worker has failed, and may have left the snapshot half read. The threads have been ended, so this cannot.
    readOnce(block, areProposed);
    throw error;
  }
  if (invalid !== NONE) block.refuseItem(invalid);
}

export function buildFirst(block: Block, count: number): void {
  block.exports.proposeFirst(block.address, count);
  readItems(block, true);
}

export function proposeIds(block: Block, values: ArrayLike<number>, length: number): void {
  const { exports, address, kernel, capacity } = block;
  const ids = kernel.ids.whole;
  exports.proposeFirst(address, 0);
  // With repeats, a list can be longer than the capacity.
  for (let first = 0; first < length; first += ids.length) {
    const count = Math.min(length - first, ids.length);
    for (let i = 0; i < count; i++) {
      const id = values[first + i];
      if (!isId(id, capacity)) refuseId(`ids[${first + i}]`, id, capacity);
      ids[i] = id;
    }
    exports.proposeListed(kernel.context, address, count);
  }
}

export function buildIds(block: Block, { values, length }: NumberList): void {
  proposeIds(block, values, length);
  readItems(block, true);
}

/** Everything is checked before `positions` is written, so that a refusal changes nothing. */
export function buildPoints(block: Block, points: NumberList): void {
  const { positions, config, exports, address } = block;
  const each = config.pointsEach * config.width;
  const count = points.length / each;
  exports.proposeFirst(address, count);
  const invalid = exports.checkProposed(address, 1);
  if (invalid !== NONE) block.refuseItem(invalid, true);

  if (config.stride === each && points.isExact) positions.set(points.values);
  else {
    const source = points.isIn(positions.buffer) ? new Float32Array(points.values) : points.values;
    for (let id = 0; id < count; id++) {
      for (let axis = 0; axis < each; axis++) positions[block.placeOf(id, axis)] = source[id * each + axis];
    }
  }
  readItems(block, true);
}

/** Writes the centre and half-sizes of the least box whose sides, as the kernel rounds them, take in two corners. */
export function writeBox(block: Block, id: number, min: Float64Array, max: Float64Array): void {
  const { dims, width } = block.config;
  for (let axis = 0; axis < dims; axis++) {
    const low = Math.fround(min[axis]);
    const high = Math.fround(max[axis]);
    const centre = Math.fround((low + high) / 2);
    const half = Math.fround(Math.max(centre - low, high - centre));
    const isShort = Math.fround(centre - half) > low || Math.fround(centre + half) < high;
    const stored = axis === dims - 1 ? width - 1 : axis;
    block.positions[block.placeOf(id, stored)] = centre;
    block.sizes[id * width + stored] = isShort ? half * (1 + 2 ** -23) : half;
  }
}

function copySnapshot(from: Block, to: Block): void {
  const viewsOf = (area: Area): Uint32Array[] => [from, to].map((it) => it.kernel.uintsOf(area, it.address));
  for (const [source, target] of [Area.SnapshotLayers, Area.Records].map(viewsOf)) target.set(source);

  const [source, target] = viewsOf(Area.SnapshotFields);
  const [sourcePitch, targetPitch] = [from, to].map((block) => block.statistic(Stat.SnapshotPitch));
  const idEnd = from.statistic(Stat.IdEnd);
  for (let at = 0, column = 0; at < source.length; at += sourcePitch, column++)
    target.set(source.subarray(at, at + idEnd), column * targetPitch);
}

/** Copies arrays and items to a larger block. Writes that await an `update` still do. */
export function copyItems(from: Block, to: Block): void {
  if (from.config.stride) to.positions.set(from.positions);
  else for (let axis = 0; axis < from.config.width; axis++) to.column(axis).set(from.column(axis));
  to.sizes.set(from.sizes);
  to.rotations.set(from.rotations);
  to.layers.set(from.layers);
  to.lines.set(from.lines);
  const ids = from.listIds();
  proposeIds(to, ids, ids.length);
  copySnapshot(from, to);
  to.exports.adoptCopied(to.kernel.context, to.address);
}
