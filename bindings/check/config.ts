// An index's creation options: checked, and laid out as the kernel's argument block.

import { Arg, Axes, Limit, Split, Structure } from '../../assembly/protocol.js';
import type { Bounds, IndexOptions, Structure as StructureName } from '../types/creation.js';
import { checkOrder, readPoint, widthOf } from './points.js';
import {
  LARGEST,
  SIZE,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  checkObject,
  refuseRange,
} from './refuse.js';
import { SHAPES, type ShapeRow } from './shapes.js';

export const MOST_ITEMS = 8_388_608;

/** Any more would take a block past 2 GiB. */
const MOST_STRIDE = 2 ** 29;

const ITEM_OPTIONS = ['capacity', 'structure', 'axes', 'shape', 'layout', 'stride', 'offset'];
const ORTHANT_OPTIONS = ['leafSize', 'mergeSize', 'maxDepth', 'looseness', 'split', 'bounds'];

/** In the order of the kernel's `Structure`. */
const OWN_OPTIONS: Record<StructureName, string[]> = {
  auto: [],
  'brute-force': [],
  quadtree: ORTHANT_OPTIONS,
  octree: ORTHANT_OPTIONS,
  'kd-tree': ['leafSize', 'splitAxis'],
  bvh: ['leafSize', 'split', 'margin'],
  grid: ['cellSize', 'bounds'],
  'spatial-hash': ['cellSize'],
  'hierarchical-grid': ['cellSize'],
};

export const STRUCTURE_NAMES = Object.keys(OWN_OPTIONS) as StructureName[];

type Options = Record<string, unknown>;

/** The value that an option names in a table, whose first entry is the default. */
function choose<T>(options: Options, name: string, table: Record<string, T>): T {
  const names = Object.keys(table);
  return table[options[name] === undefined ? names[0] : checkChoice(name, options[name], names)];
}

function integer(options: Options, name: string, least: number, most: number, fallback: number): number {
  return options[name] === undefined ? fallback : checkInteger(name, options[name], least, most);
}

function chooseAxes(options: Options, structure: Structure): Axes {
  const flat = { xy: Axes.XY, xz: Axes.XZ };
  const solid = { xyz: Axes.XYZ };
  if (structure === Structure.Quadtree && options.axes === 'xyz')
    refuseRange('axes', 'xyz', "'xy' or 'xz' for a quadtree (use an 'octree')");
  if (structure === Structure.Octree && (options.axes === 'xy' || options.axes === 'xz')) {
    refuseRange('axes', options.axes, "'xyz' for an octree (use a 'quadtree')");
  }
  return choose<Axes>(options, 'axes', structure === Structure.Octree ? solid : { ...flat, ...solid });
}

function chooseSplit(options: Options, structure: Structure): Split {
  if (structure === Structure.KdTree)
    return choose(options, 'splitAxis', { widest: Split.Widest, cycle: Split.Cycle });
  if (structure === Structure.Bvh) return choose(options, 'split', { median: Split.Widest, sah: Split.Sah });
  return choose(options, 'split', { center: Split.Center, median: Split.Median });
}

export class Config {
  readonly words = new Int32Array(Arg.End);
  /** As they were read, in a form that JSON keeps. */
  readonly options: Options;
  readonly structure: Structure;
  readonly axes: Axes;
  readonly shape: ShapeRow;
  readonly width: number;
  /** From one item's position or vertices to the next's, in floats; 0 for the planar layout. */
  readonly stride: number = 0;
  readonly offset: number = 0;

  constructor(given: IndexOptions) {
    checkObject('options', given);
    const { structure = 'auto' } = given;
    const name = checkChoice('structure', structure, STRUCTURE_NAMES);
    const known = [...ITEM_OPTIONS, ...OWN_OPTIONS[name]];
    checkKeys(given, known, `structure '${name}'`);
    // Each is read once, so that the value used is the value checked.
    const options: Options = (this.options = { structure });
    for (const key of known) if (key !== 'structure') options[key] = (given as unknown as Options)[key];

    const { words } = this;
    words[Arg.Capacity] = checkInteger('capacity', options.capacity, 0, MOST_ITEMS);
    words[Arg.Structure] = this.structure = STRUCTURE_NAMES.indexOf(name);
    words[Arg.Axes] = this.axes = chooseAxes(options, this.structure);
    const { shape = 'point' } = options;
    const shapes = SHAPES.map((it) => it.name);
    this.shape = SHAPES[(words[Arg.Shape] = shapes.indexOf(checkChoice('shape', shape, shapes)))];
    this.width = widthOf(this.axes);

    if (this.shape.vertices) {
      const { layout, stride, offset } = options;
      checkKeys({ layout, stride, offset }, ['no layout, stride or offset'], `shape '${shape}'`);
      words[Arg.Stride] = this.stride = this.shape.vertices * this.width;
    } else if (choose(options, 'layout', { interleaved: true, planar: false })) {
      words[Arg.Stride] = this.stride = integer(options, 'stride', this.width, MOST_STRIDE, this.width);
      words[Arg.Offset] = this.offset = integer(options, 'offset', 0, this.stride - this.width, 0);
    } else {
      checkKeys(
        { stride: options.stride, offset: options.offset },
        ['neither stride nor offset'],
        "layout 'planar'",
      );
    }
    this.tune(options);
  }

  private tune(options: Options): void {
    const { words } = this;
    const floats = new Float32Array(words.buffer);
    const { looseness = 1, margin = 0, cellSize } = options;
    const leafSize = (words[Arg.LeafSize] = integer(options, 'leafSize', 1, MOST_ITEMS, 0));
    words[Arg.MergeSize] = integer(options, 'mergeSize', 0, (leafSize || MOST_ITEMS) - 1, -1);
    words[Arg.MaxDepth] = integer(options, 'maxDepth', 0, Limit.Depth, Limit.Depth);
    words[Arg.Split] = chooseSplit(options, this.structure);
    floats[Arg.Looseness] = checkNumber('looseness', looseness, 1, 2, 'from 1 to 2');
    floats[Arg.Margin] = checkNumber('margin', margin, 0, LARGEST, SIZE);
    if (cellSize !== undefined)
      floats[Arg.CellSize] = checkNumber(
        'cellSize',
        cellSize,
        1e-45,
        LARGEST,
        'positive as a float32, and at most 1e18',
      );

    if (options.bounds === undefined) return;
    checkObject('bounds', options.bounds);
    const { min, max } = options.bounds as Bounds;
    const [low, high] = [new Float64Array(3), new Float64Array(3)];
    readPoint('bounds.min', min, this.axes, low);
    readPoint('bounds.max', max, this.axes, high);
    checkOrder('bounds.', this.axes, low, high);
    const indexed = (corner: Float64Array): number[] => [...corner].slice(0, this.dims);
    options.bounds = { min: indexed(low), max: indexed(high) };
    floats.set(low, Arg.Point);
    floats.set(high, Arg.Vector);
    words[Arg.HasBounds] = 1;
  }

  get capacity(): number {
    return this.words[Arg.Capacity];
  }

  /** The sizes that the caller stores for an item. */
  get sizesEach(): number {
    return this.shape.sizes === 'halfSizes' ? this.width : +(this.shape.sizes === 'radii');
  }

  /** The points that the caller stores for an item: its position, or its vertices. */
  get pointsEach(): number {
    return this.shape.vertices ?? 1;
  }

  get rotationWidth(): number {
    return this.shape.hasRotations ? 2 * this.dims - 2 : 0;
  }

  get dims(): number {
    return this.axes === Axes.XYZ ? 3 : 2;
  }
}
