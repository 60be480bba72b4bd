// One index's block of kernel memory, as typed arrays.

import { Area, Arg, NONE, Stat } from '../../assembly/protocol.js';
import type { Exports } from '../abi/exports.js';
import type { Kernel } from '../abi/kernel.js';
import type { Config } from '../check/config.js';
import { strides } from '../check/lists.js';
import { COORDINATE, ROTATION, SIZE, refuseRange } from '../check/refuse.js';
import type { Floats, Uints } from '../types/arrays.js';
import type { Allocation } from './arena.js';
import type { Arenas } from './arenas.js';

export function nameCoordinate({ shape }: Config, vertex: number, axis: number): string {
  return shape.vertices ? `${'xyz'[axis]} of vertex ${vertex}` : 'xyz'[axis];
}

export class Block {
  readonly arenas: Arenas;
  readonly config: Config;
  /** The capacity that the kernel knows. The index can grow that far where it is. */
  readonly room: number;
  readonly allocation: Allocation;
  readonly kernel: Kernel;
  readonly exports: Exports;
  /** The address by which the kernel knows the index. */
  readonly address: number;
  /** See `Arenas.bytesOf`. */
  readonly bytes: number;

  // Set by `extendTo`.
  capacity!: number;
  /** Or the vertices. */
  positions!: Float32Array;
  sizes!: Float32Array;
  rotations!: Float32Array;
  layers!: Uint32Array;
  /** For capsules: one more than the number of each one's line, or 0. */
  lines!: Uint32Array;

  private readonly positionStart: number;
  private readonly positionStep: number;
  private readonly axisStep: number;
  // The view that `values` last made, and the argument block of the context that it was in.
  private valuesView: Float32Array | undefined = undefined;
  private valuesContext: Int32Array | undefined = undefined;

  constructor(arenas: Arenas, config: Config, capacity: number, room = capacity) {
    const options = config.words.slice();
    options[Arg.Capacity] = this.room = room;
    this.arenas = arenas;
    this.config = config;
    const need = arenas.measure(options);
    this.allocation = arenas.allocate(this, need, 'the index', 'lower its capacity or stride');
    this.bytes = arenas.bytesOf(need);
    const kernel = (this.kernel = this.allocation.arena.kernel);
    const address = (this.address = this.allocation.start);
    this.exports = kernel.exports;
    kernel.ints.set(options);
    kernel.exports.create(kernel.context, address, this.allocation.arraysAt, +this.allocation.isRecycled);

    this.positionStart = this.statistic(Stat.PositionStart);
    this.positionStep = this.statistic(Stat.PositionStep);
    this.axisStep = this.statistic(Stat.AxisStep);
    this.extendTo(capacity);
  }

  /** Makes the caller's views, of the first `capacity` ids of the room. In the planar layout that must be all of it. */
  extendTo(capacity: number): void {
    const { kernel, address, room } = this;
    const cut = <T extends Floats | Uints>(whole: T): T =>
      capacity === room ? whole : (whole.subarray(0, (whole.length / room) * capacity) as T);
    this.positions = cut(kernel.floatsOf(Area.Positions, address));
    this.sizes = cut(kernel.floatsOf(Area.Sizes, address));
    this.rotations = cut(kernel.floatsOf(Area.Rotations, address));
    this.layers = cut(kernel.uintsOf(Area.Layers, address));
    this.lines = cut(kernel.uintsOf(Area.Lines, address));
    this.capacity = capacity;
    strides.set(this.positions, this.config.stride);
  }

  statistic(stat: Stat): number {
    return this.exports.statistic(this.kernel.context, this.address, stat);
  }

  /** Where the values to sum cross. It lies in the context, which may have moved. */
  values(): Float32Array {
    const { kernel } = this;
    if (this.valuesContext !== kernel.ints) this.valuesView = kernel.floatsOf(Area.Values, this.address);
    this.valuesContext = kernel.ints;
    return this.valuesView!;
  }

  has(id: number): boolean {
    return this.exports.has(this.address, id) !== 0;
  }

  /** The ids present, ascending, in a view that the next call overwrites. */
  listIds(): Uints {
    this.exports.listPresent(this.kernel.context, this.address);
    return this.kernel.ids.whole.subarray(0, this.statistic(Stat.Size));
  }

  /** Where in `positions` an item's coordinate is. `axis` counts x, y, z, indexed or not, and on through any more vertices. */
  placeOf(id: number, axis: number): number {
    return this.positionStart + id * this.positionStep + axis * this.axisStep;
  }

  /** For the planar layout. */
  column(axis: number): Float32Array {
    return this.positions.subarray(this.placeOf(0, axis), this.placeOf(this.capacity, axis));
  }

  /** Says what is wrong with an item that the kernel has refused. */
  refuseItem(id: number, isSizeOnly = false): never {
    const { ints, floats } = this.kernel;
    this.exports.explainInvalid(this.kernel.context, this.address, id, +isSizeOnly);
    const axis = ints[Arg.InvalidAxis];
    const value = floats[Arg.InvalidValue];
    if (ints[Arg.InvalidArea] === Area.Positions)
      refuseRange(
        `${nameCoordinate(this.config, ints[Arg.InvalidVertex], axis)} of item ${id}`,
        value,
        COORDINATE,
      );
    if (ints[Arg.InvalidArea] === Area.Rotations) {
      const width = this.config.rotationWidth;
      refuseRange(
        `the rotation of item ${id}`,
        this.rotations.subarray(id * width, (id + 1) * width),
        ROTATION,
      );
    }
    const name = axis === NONE ? 'the radius' : `the half-size ${'xyz'[axis]}`;
    return refuseRange(`${name} of item ${id}`, value, `finite and not negative: ${SIZE}`);
  }
}
