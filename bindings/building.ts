// Filling a block with a whole set of items.

import { NONE, Stat } from '../assembly/protocol.js';
import type { Block } from './block.js';
import { checkPoints } from './points.js';
import { checkInteger, isId, isList, refuseId, refuseRange, refuseType } from './refuse.js';

function adopt(block: Block, span: number): void {
  const fault = block.exports.adoptProposed(block.world, span, 0);
  if (fault !== NONE) block.refuseItem(fault);
}

function proposeIds(block: Block, ids: ArrayLike<number>): number {
  const { proposed, capacity } = block;
  proposed.fill(0);
  let span = 0;
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    if (!isId(id, capacity)) refuseId(`ids[${i}]`, id, capacity);
    proposed[id >> 5] |= 1 << id;
    span = Math.max(span, id + 1);
  }
  return span;
}

export function build(block: Block, items: number | ArrayLike<number>): void {
  if (isList(items)) return adopt(block, proposeIds(block, items));
  if (typeof items !== 'number') refuseType("build's argument", items, 'a count or an array of ids');
  block.exports.proposeFirst(block.world, checkInteger('count', items, 0, block.capacity));
  adopt(block, items);
}

/** Everything is checked before `positions` is written, since a scan's items are those very floats. */
export function buildFrom(block: Block, points: ArrayLike<number>): void {
  const { positions, config, exports, world } = block;
  const { width } = config;
  const count = checkPoints(points, config.axes);
  if (count > block.capacity)
    refuseRange('the count of points', count, `at most the capacity, ${block.capacity}`);
  exports.proposeFirst(world, count);
  const fault = exports.firstBadSize(world, count);
  if (fault !== NONE) block.refuseItem(fault, true);

  if (config.stride === width) positions.set(points);
  else {
    const source =
      ArrayBuffer.isView(points) && points.buffer === positions.buffer ? Float32Array.from(points) : points;
    for (let id = 0; id < count; id++) {
      for (let axis = 0; axis < width; axis++) positions[block.placeOf(id, axis)] = source[id * width + axis];
    }
  }
  adopt(block, count);
}

/** Carries arrays and items over to a larger block. Bad numbers that await an `update` do not stop it. */
export function moveHouse(from: Block, to: Block): void {
  if (from.config.stride) to.positions.set(from.positions);
  else for (let axis = 0; axis < from.config.width; axis++) to.column(axis).set(from.column(axis));
  to.sizes.set(from.sizes);
  to.layers.set(from.layers);
  to.proposed.fill(0).set(from.present);
  to.exports.adoptProposed(to.world, from.statistic(Stat.Span), 1);
}
