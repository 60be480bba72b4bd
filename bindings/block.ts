// One index's block of kernel memory, as typed arrays.

import { Area, Arg, Axes, Shape, Stat } from '../assembly/protocol.js';
import type { Allocation, Arenas } from './arena.js';
import type { Config } from './config.js';
import type { Exports, Kernel } from './kernel.js';
import { strides } from './lists.js';
import { COORDINATE, LARGEST, SIZE, refuseRange } from './refuse.js';
import type { Uints } from './types/arrays.js';

interface Answer {
  ids: Uint32Array;
  distances: Float32Array;
}

export class Block {
  readonly config: Config;
  readonly capacity: number;
  readonly allocation: Allocation;
  readonly kernel: Kernel;
  readonly exports: Exports;
  /** The address by which the kernel knows the index. */
  readonly world: number;

  readonly positions: Float32Array;
  readonly sizes: Float32Array;
  readonly layers: Uint32Array;
  readonly present: Int32Array;
  readonly proposed: Int32Array;
  /** Where a query leaves its answer. */
  readonly ids: Uints;
  readonly distances: Float32Array;
  readonly probes: Float32Array;

  private readonly answers: (Answer | undefined)[] = [];

  constructor(arenas: Arenas, config: Config, capacity: number) {
    const options = config.words.slice();
    options[Arg.Capacity] = this.capacity = capacity;
    this.config = config;
    this.allocation = arenas.allocate(options);
    this.kernel = this.allocation.arena.kernel;
    const world = (this.world = this.allocation.start);
    const exports = (this.exports = this.kernel.exports);
    this.kernel.ints.set(options);
    exports.create(world, +this.allocation.isRecycled);

    const { buffer } = this.kernel;
    const at = (area: Area): number => exports.address(world, area);
    const setWords = Math.ceil(capacity / 32);
    this.positions = new Float32Array(buffer, at(Area.Positions), capacity * (config.stride || config.width));
    this.sizes = new Float32Array(buffer, at(Area.Sizes), capacity * this.sizesEach);
    this.layers = new Uint32Array(buffer, at(Area.Layers), capacity);
    this.present = new Int32Array(buffer, at(Area.Present), setWords);
    this.proposed = new Int32Array(buffer, at(Area.Proposed), setWords);
    this.ids = new Uint32Array(buffer, at(Area.Ids), capacity);
    this.distances = new Float32Array(buffer, at(Area.Distances), capacity);
    this.probes = new Float32Array(buffer, at(Area.Probes), this.statistic(Stat.ProbeRoom) * config.dims);
    strides.set(this.positions, config.stride);
  }

  /** 0 for points, 1 for spheres, and a position's width for boxes. */
  get sizesEach(): number {
    const { shape, width } = this.config;
    return shape === Shape.Box ? width : shape === Shape.Sphere ? 1 : 0;
  }

  /** The address just past the caller's arrays, of which `layers` is the last. */
  get arraysEnd(): number {
    return this.layers.byteOffset + this.layers.byteLength;
  }

  statistic(stat: Stat): number {
    return this.exports.statistic(this.world, stat);
  }

  has(id: number): boolean {
    return ((this.present[id >> 5] >> id) & 1) !== 0;
  }

  /** Where in `positions` an item's coordinate is. `axis` counts x, y, z, indexed or not. */
  placeOf(id: number, axis: number): number {
    const { stride, offset } = this.config;
    return stride ? id * stride + offset + axis : axis * this.capacity + id;
  }

  column(axis: number): Float32Array {
    return this.positions.subarray(axis * this.capacity, (axis + 1) * this.capacity);
  }

  /**
   * Views of at least `count` of the answer, and at most an eighth more. Copying in bulk needs a view
   * of the right length, and making one each time would be garbage; so a few lengths are kept.
   */
  answer(count: number): Answer {
    const shift = 28 - Math.clz32(count);
    const steps = ((count - 1) >> shift) + 1;
    const place = 8 * shift + steps;
    while (this.answers.length <= place) this.answers.push(undefined);
    return (this.answers[place] ??= {
      ids: this.ids.subarray(0, steps << shift),
      distances: this.distances.subarray(0, steps << shift),
    });
  }

  /** Says what is wrong with an item that the kernel has refused. */
  refuseItem(id: number, sizesOnly = false): never {
    const { axes, shape, width } = this.config;
    const indexed = axes === Axes.XZ ? [0, 2] : [0, 1, 2].slice(0, width);
    for (const axis of sizesOnly ? [] : indexed) {
      const value = this.positions[this.placeOf(id, axis)];
      if (!(Math.abs(value) <= LARGEST)) refuseRange(`${'xyz'[axis]} of item ${id}`, value, COORDINATE);
    }
    if (shape === Shape.Sphere)
      refuseRange(`the radius of item ${id}`, this.sizes[id], `finite and not negative: ${SIZE}`);
    const axis = indexed.find(
      (it) => !(this.sizes[id * width + it] >= 0 && this.sizes[id * width + it] <= LARGEST),
    )!;
    return refuseRange(
      `the half-size ${'xyz'[axis]} of item ${id}`,
      this.sizes[id * width + axis],
      `finite and not negative: ${SIZE}`,
    );
  }
}
