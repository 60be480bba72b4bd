// The half of an index that owns its memory and changes its items. See types/spatial-index.ts for the contract.

import { NONE, Shape, Stat } from '../assembly/protocol.js';
import type { Allocation, Arenas } from './arena.js';
import { Block } from './block.js';
import { build, buildFrom, moveHouse } from './building.js';
import { type Config, MOST_ITEMS } from './config.js';
import { checkBits, checkInteger, isId, refuseId, refuseRange } from './refuse.js';
import type { Columns } from './types/spatial-index.js';

export class ItemSet {
  positions!: Float32Array;
  columns: Columns | undefined;
  radii: Float32Array | undefined;
  halfSizes: Float32Array | undefined;
  layers!: Uint32Array;

  readonly #arenas: Arenas;
  #block: Block | undefined;
  readonly #outgrown: Allocation[] = [];
  /** How many of this index's filters are running. */
  protected filters = 0;

  constructor(arenas: Arenas, config: Config) {
    this.#arenas = arenas;
    this.#occupy(new Block(arenas, config, config.capacity));
  }

  #occupy(block: Block): void {
    const { shape, stride, width } = block.config;
    this.#block = block;
    this.positions = block.positions;
    this.layers = block.layers;
    if (shape === Shape.Sphere) this.radii = block.sizes;
    if (shape === Shape.Box) this.halfSizes = block.sizes;
    if (!stride)
      this.columns = {
        x: block.column(0),
        y: block.column(1),
        ...(width === 3 && { z: block.column(2) }),
      } as Columns;
  }

  protected readable(): Block {
    if (!this.#block)
      throw new TypeError('this index has been disposed, and no call is allowed after dispose()');
    return this.#block;
  }

  #writable(): Block {
    if (this.filters) throw new TypeError('an index must not be changed from inside one of its filters');
    return this.readable();
  }

  /** The block, for a change to one id. */
  #writableAt(id: number): Block {
    const block = this.#writable();
    if (!isId(id, block.capacity)) refuseId('id', id, block.capacity);
    return block;
  }

  get size(): number {
    return this.#block?.statistic(Stat.Size) ?? 0;
  }

  get capacity(): number {
    return this.#block?.capacity ?? 0;
  }

  build(items: number | ArrayLike<number>): void {
    build(this.#writable(), items);
  }

  buildFrom(points: ArrayLike<number>): void {
    buildFrom(this.#writable(), points);
  }

  insert(id: number, layers?: number): void {
    const block = this.#writableAt(id);
    const before = block.layers[id] | 0;
    if (layers !== undefined) block.layers[id] = checkBits('layers', layers);
    if (block.exports.put(block.world, id)) return;
    block.layers[id] = before;
    block.refuseItem(id);
  }

  remove(id: number): boolean {
    const block = this.#writableAt(id);
    if (!block.has(id)) return false;
    block.exports.drop(block.world, id);
    return true;
  }

  update(id?: number): void {
    // An `undefined` id is a bug in the caller, and must not pass for "all".
    if (arguments.length === 0) return this.#updateAll();
    const block = this.#writableAt(id!);
    if (!block.has(id!)) refuseRange('id', id, 'present in the index (insert an absent one)');
    if (!block.exports.put(block.world, id!)) block.refuseItem(id!);
  }

  #updateAll(): void {
    const block = this.#writable();
    const fault = block.exports.refresh(block.world);
    if (fault !== NONE) block.refuseItem(fault);
  }

  has(id: number): boolean {
    const block = this.readable();
    return isId(id, block.capacity) && block.has(id);
  }

  ids(): Uint32Array {
    const block = this.readable();
    block.exports.listIds(block.world);
    return block.ids.slice(0, this.size);
  }

  clear(): void {
    this.build(0);
  }

  reserve(capacity: number): void {
    const old = this.#writable();
    if (checkInteger('capacity', capacity, 0, MOST_ITEMS) <= old.capacity) return;
    const block = new Block(this.#arenas, old.config, capacity);
    moveHouse(old, block);
    this.#occupy(block);
    const arrays = this.#arenas.releaseTail(old.allocation, old.arraysEnd);
    if (arrays) this.#outgrown.push(arrays);
  }

  dispose(): void {
    if (!this.#block) return;
    this.#arenas.release(this.#writable().allocation);
    for (const arrays of this.#outgrown.splice(0)) this.#arenas.release(arrays);
    this.#block = this.columns = this.radii = this.halfSizes = undefined;
    this.positions = new Float32Array(0);
    this.layers = new Uint32Array(0);
  }

  // Compilers fall back on this registered symbol where the platform has no Symbol.dispose.
  [Symbol.dispose ?? Symbol.for('Symbol.dispose')](): void {
    this.dispose();
  }
}
