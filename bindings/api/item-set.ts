// The half of an index that shows its arrays and changes its items. See types/spatial-index.ts for the contract.

import { Change, Stat } from '../../assembly/protocol.js';
import { IndexState, type WatcherClass } from '../calls/index-state.js';
import { type Config, MOST_ITEMS } from '../check/config.js';
import { readIds, readPoints } from '../check/lists.js';
import { AXIS_NAMES, checkOrder, readPoint } from '../check/points.js';
import { checkBits, checkInteger, isId, isList, refuseId, refuseRange, refuseType } from '../check/refuse.js';
import type { Arenas } from '../runtime/arenas.js';
import type { Block } from '../runtime/block.js';
import { buildFirst, buildIds, buildPoints, readItems, writeBox } from '../runtime/building.js';
import type { Point } from '../types/queries.js';
import type { Columns } from '../types/spatial-index.js';

/** The key of an index's private side. A `#private` field would be compiled to a slow WeakMap for ES2020. */
export const STATE = Symbol('state');

function columnsOf(block: Block): Columns {
  const [x, y] = [block.column(0), block.column(1)];
  return Object.freeze(block.config.width === 3 ? { x, y, z: block.column(2) } : { x, y }) as Columns;
}

/** Sets an index's arrays, as fields that are read-only and as quick to read as any other. */
function defineArrays(index: ItemSet, { block, config }: IndexState): void {
  const arrays = {
    positions: undefined,
    vertices: undefined,
    [config.shape.vertices ? 'vertices' : 'positions']: block?.positions ?? new Float32Array(0),
    columns: block?.config.stride === 0 ? columnsOf(block) : undefined,
    radii: block?.config.shape.sizes === 'radii' ? block.sizes : undefined,
    halfSizes: block?.config.shape.sizes === 'halfSizes' ? block.sizes : undefined,
    rotations: block?.config.shape.hasRotations ? block.rotations : undefined,
    layers: block?.layers ?? new Uint32Array(0),
  };
  for (const [name, value] of Object.entries(arrays))
    Object.defineProperty(index, name, { value, enumerable: true, configurable: true });
}

/** The block, for a change to one id. */
function writableAt(state: IndexState, id: number): Block {
  const block = state.writable();
  if (!isId(id, block.capacity)) refuseId('id', id, block.capacity);
  return block;
}

export class ItemSet {
  declare readonly positions: Float32Array | undefined;
  declare readonly vertices: Float32Array | undefined;
  declare readonly columns: Columns | undefined;
  declare readonly radii: Float32Array | undefined;
  declare readonly halfSizes: Float32Array | undefined;
  declare readonly rotations: Float32Array | undefined;
  declare readonly layers: Uint32Array;
  declare readonly [STATE]: IndexState;

  constructor(arenas: Arenas, config: Config, Watcher?: WatcherClass) {
    const state = new IndexState(arenas, config, Watcher);
    defineArrays(this, state);
    Object.defineProperty(this, STATE, { value: state, configurable: true });
  }

  get size(): number {
    return this[STATE].block?.statistic(Stat.Size) ?? 0;
  }

  get capacity(): number {
    return this[STATE].block?.capacity ?? 0;
  }

  build(items: number | ArrayLike<number>): void {
    const state = this[STATE];
    const { capacity } = state.writable();
    if (typeof items === 'number') {
      checkInteger('count', items, 0, capacity);
      state.replaced?.checkRange(state.writable(), 0, items);
      buildFirst(state.writable(), items);
    } else {
      if (!isList(items)) refuseType("build's argument", items, 'a count or an array of ids');
      const call = state.takeCall();
      readIds(items, capacity, call.list);
      state.replaced?.checkListed(state.writable(), call.list);
      buildIds(state.writable(), call.list);
      call.list.close();
      state.giveBack(call);
    }
    state.noteReadAll(state.readable());
  }

  buildFrom(points: ArrayLike<number>): void {
    const state = this[STATE];
    const call = state.takeCall();
    readPoints(points, state.config, state.readable().capacity, call.list);
    state.replaced?.checkRange(
      state.writable(),
      0,
      call.list.length / (state.config.pointsEach * state.config.width),
    );
    buildPoints(state.writable(), call.list);
    call.list.close();
    state.giveBack(call);
    state.noteReadAll(state.readable());
  }

  insert(id: number, layers?: number): void {
    const state = this[STATE];
    const block = writableAt(state, id);
    state.replaced?.checkRange(block, id, id + 1);
    const before = block.layers[id] | 0;
    if (layers !== undefined) block.layers[id] = checkBits('layers', layers);
    if (block.exports.insert(block.kernel.context, block.address, id) === Change.Invalid) {
      block.layers[id] = before;
      block.refuseItem(id);
    }
    state.watcher?.noteRead(block, id);
  }

  remove(id: number): boolean {
    const block = writableAt(this[STATE], id);
    return block.exports.remove(block.kernel.context, block.address, id) === Change.Done;
  }

  update(id?: number): void {
    const state = this[STATE];
    // An `undefined` id is a bug in the caller, and must not pass for "all".
    if (arguments.length === 0) {
      const block = state.writable();
      state.replaced?.checkPresent(block);
      readItems(block, false);
      state.noteReadAll(block);
    } else {
      const block = writableAt(state, id!);
      if (state.replaced && block.has(id!)) state.replaced.checkRange(block, id!, id! + 1);
      const change = block.exports.update(block.kernel.context, block.address, id!);
      if (change === Change.Absent) refuseRange('id', id, 'present in the index (insert an absent one)');
      if (change === Change.Invalid) block.refuseItem(id!);
      state.watcher?.noteRead(block, id!);
    }
  }

  setBox(id: number, min: Point, max: Point): void {
    const state = this[STATE];
    const { axes, shape } = state.config;
    const call = state.takeCall();
    if (shape.name !== 'box') refuseType('the shape', shape.name, "'box' for setBox");
    readPoint('min', min, axes, call.point);
    readPoint('max', max, axes, call.vector);
    checkOrder('', axes, call.point, call.vector);
    writeBox(writableAt(state, id), id, call.point, call.vector);
    state.giveBack(call);
  }

  lineOf(id: number): number {
    const { config, lines, capacity } = this[STATE].readable();
    if (!config.shape.hasLines) refuseType('the shape', config.shape.name, "'capsule' for lineOf");
    if (!isId(id, capacity)) refuseId('id', id, capacity);
    return lines[id] - 1;
  }

  has(id: number): boolean {
    const block = this[STATE].readable();
    return isId(id, block.capacity) && block.has(id);
  }

  ids(): Uint32Array {
    return this[STATE].readable().listIds().slice();
  }

  clear(): void {
    buildFirst(this[STATE].writable(), 0);
  }

  reserve(capacity: number): void {
    const state = this[STATE];
    const old = state.writable();
    if (checkInteger('capacity', capacity, 0, MOST_ITEMS) <= old.capacity) return;
    state.grow(capacity);
    defineArrays(this, state);
  }

  dispose(): void {
    const state = this[STATE];
    if (!state.block) return;
    state.dispose();
    defineArrays(this, state);
  }

  // Compilers fall back on this registered symbol where the platform has no Symbol.dispose.
  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.dispose();
  }
}

/** For an option that names a second index. `whyAnother` goes in the message if it is the first. */
export function checkOtherIndex(
  state: IndexState,
  name: string,
  index: unknown,
  whyAnother: string,
): IndexState {
  if (!(index instanceof ItemSet)) refuseType(name, index, 'an index');
  const other = index[STATE];
  const { axes } = state.config;
  if (other === state) throw new TypeError(`${name} must be another index: ${whyAnother}`);
  if (other.arenas !== state.arenas)
    throw new TypeError(`${name} must be an index from the same load(), but is from another`);
  if (other.config.axes !== axes)
    refuseType(
      `the axes of ${name}`,
      AXIS_NAMES[other.config.axes],
      `'${AXIS_NAMES[axes]}', as they are here`,
    );
  return other;
}
