// What the bindings know of each shape.

export interface ShapeRow {
  name: string;
  /** The index's name for its array of sizes. */
  sizes?: 'radii' | 'halfSizes';
  hasRotations?: boolean;
  /** Whether `neighborSums` takes it. */
  hasSums?: boolean;
}

/** In the order of the kernel's `Shape`. */
export const SHAPES: ShapeRow[] = [
  { name: 'point', hasSums: true },
  { name: 'sphere', sizes: 'radii', hasSums: true },
  { name: 'box', sizes: 'halfSizes' },
  { name: 'oriented-box', sizes: 'halfSizes', hasRotations: true },
];

export const ONLY_TOUCHING = 'between boxes of which one is oriented, where only touching is defined';

/** Whether two shapes have a distance, and not just a test of whether they touch. */
export function haveDistance(a: ShapeRow, b: ShapeRow): boolean {
  return a.sizes !== 'halfSizes' || b.sizes !== 'halfSizes' || !(a.hasRotations || b.hasRotations);
}
