// What the bindings know of each shape.

export interface ShapeRow {
  name: string;
  /** The index's name for its array of sizes. */
  sizes?: 'radii' | 'halfSizes';
  hasRotations?: boolean;
  /** How many an item has, if it has those in place of a position. */
  vertices?: number;
  /** Whether `createWalls` makes it. */
  hasLines?: boolean;
  /** Whether it is a centre and at most a radius, as sums and sight need. */
  isRound?: boolean;
}

/** In the order of the kernel's `Shape`. */
export const SHAPES: ShapeRow[] = [
  { name: 'point', isRound: true },
  { name: 'sphere', sizes: 'radii', isRound: true },
  { name: 'box', sizes: 'halfSizes' },
  { name: 'oriented-box', sizes: 'halfSizes', hasRotations: true },
  { name: 'capsule', sizes: 'radii', vertices: 2, hasLines: true },
  { name: 'triangle', vertices: 3 },
];

export function isPoint({ sizes, vertices }: ShapeRow): boolean {
  return !sizes && !vertices;
}
