// What the kernel and the bindings agree on. Both compile this file.

export const enum Structure {
  Auto,
  BruteForce,
  Quadtree,
  Octree,
  KdTree,
  Bvh,
  Grid,
  SpatialHash,
  HierarchicalGrid,
}

export const enum Shape {
  Point,
  Sphere,
  Box,
}

export const enum Axes {
  XY,
  XZ,
  XYZ,
}

/** How a tree divides a node's items. */
export const enum Split {
  Center,
  Median,
  Widest,
  Cycle,
  Sah,
}

/**
 * The words of the argument block. Numbers cross in memory because engines box a float, or a
 * large integer, that is passed as an argument. A vector takes three words.
 */
export const enum Arg {
  /** A query's point, a ray's origin, or the least corner of a box. */
  Point = 0,
  /** A ray's direction, or the greatest corner of a box. */
  Vector = 3,
  Distance = 6,
  Radius,
  Mask,
  Exclude,
  Limit,
  Sorted,
  Rings,
  Planes,
  HasBetween,
  /** The two masks of `between`. Without it, both are Mask. */
  RowMask,
  CandidateMask,

  // Creation options, with `bounds` in Point and Vector. A zero leaves the choice to the kernel.
  Capacity,
  Structure,
  Shape,
  Axes,
  /** In floats; 0 for the planar layout. */
  Stride,
  Offset,
  Split,
  LeafSize,
  MergeSize,
  MaxDepth,
  Looseness,
  Margin,
  CellSize,
  HasBounds,
  End,
}

/** What `address` finds: first the kernel's own areas, then an index's. */
export const enum Area {
  Args,
  Planes,
  OutboxWords,
  OutboxDistances,
  OutboxRowHeads,
  /** The first byte that is free for indexes. */
  Heap,
  Positions,
  Sizes,
  Layers,
  Present,
  Proposed,
  Ids,
  Distances,
  Probes,
}

/** What `statistic` reports. */
export const enum Stat {
  Size,
  Structure,
  Nodes,
  Depth,
  Tested,
  /** One more than the highest id present. */
  Span,
  /** How many points `nearestEach` takes in one call. */
  ProbeRoom,
}

/** The words of a cell's record in the outbox. */
export const enum CellField {
  Min = 0,
  Max = 3,
  Coords = 6,
  Depth = 9,
  Count,
  Leaf,
  End,
}

/** The words of a plane's record. */
export const enum PlaneField {
  Normal = 0,
  Constant = 3,
  Length,
  End,
}

export const enum Limit {
  Planes = 4096,
  /** Words in each of the outbox's arrays: a whole number of pairs and of cell records. */
  Outbox = 3072,
  /** Of an orthant tree. Float32 has fewer halvings than this between 1e18 and its finest step. */
  Depth = 255,
}

/** An id that is no id: nothing excluded, nothing found, nothing at fault. */
export const NONE = -1;
