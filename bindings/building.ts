// Filling a block with a whole set of items.

import { NONE, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import type { NumberList } from './lists.js';
import { isId, refuseId, refuseRange } from './refuse.js';

function adopt(block: Block, span: number): void {
  const fault = block.exports.adoptProposed(block.world, span, 0);
  if (fault !== NONE) block.refuseItem(fault);
}

export function buildFirst(block: Block, count: number): void {
  block.exports.proposeFirst(block.world, count);
  adopt(block, count);
}

export function buildIds(block: Block, { values, length }: NumberList): void {
  const { proposed, capacity } = block;
  proposed.fill(0);
  let span = 0;
  for (let i = 0; i < length; i++) {
    const id = values[i];
    if (!isId(id, capacity)) refuseId(`ids[${i}]`, id, capacity);
    proposed[id >> 5] |= 1 << id;
    span = Math.max(span, id + 1);
  }
  adopt(block, span);
}

/** Everything is checked before `positions` is written, since a scan's items are those very floats. */
export function buildPoints(block: Block, points: NumberList): void {
  const { positions, config, exports, world } = block;
  const { width } = config;
  const count = points.length / width;
  if (count > block.capacity)
    refuseRange('the count of points', count, `at most the capacity, ${block.capacity}`);
  exports.proposeFirst(world, count);
  const fault = exports.firstBadSize(world, count);
  if (fault !== NONE) block.refuseItem(fault, true);

  if (config.stride === width && points.isExact) positions.set(points.values);
  else {
    const source = points.isIn(positions.buffer) ? new Float32Array(points.values) : points.values;
    for (let id = 0; id < count; id++) {
      for (let axis = 0; axis < width; axis++) positions[block.placeOf(id, axis)] = source[id * width + axis];
    }
  }
  adopt(block, count);
}

/** Copies arrays and items to a larger block. Bad numbers that await an `update` do not stop it. */
export function copyItems(from: Block, to: Block): void {
  if (from.config.stride) to.positions.set(from.positions);
  else for (let axis = 0; axis < from.config.width; axis++) to.column(axis).set(from.column(axis));
  to.sizes.set(from.sizes);
  to.layers.set(from.layers);
  to.proposed.fill(0).set(from.present);
  to.exports.adoptProposed(to.world, from.statistic(Stat.Span), 1);
}
