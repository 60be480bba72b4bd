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
  /** Whether `neighborSums` takes it. */
  hasSums?: boolean;
}

/** In the order of the kernel's `Shape`. */
export const SHAPES: ShapeRow[] = [
  { name: 'point', hasSums: true },
  { name: 'sphere', sizes: 'radii', hasSums: true },
  { name: 'box', sizes: 'halfSizes' },
  { name: 'oriented-box', sizes: 'halfSizes', hasRotations: true },
  { name: 'capsule', sizes: 'radii', vertices: 2, hasLines: true },
  { name: 'triangle', vertices: 3 },
];

export function isPoint({ sizes, vertices }: ShapeRow): boolean {
  return !sizes && !vertices;
}
