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
  OrientedBox,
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
  /** A sweep's end, the greatest corner of a box, or the half-sizes of an oriented one. */
  Vector = 3,
  Distance = 6,
  Radius,
  Mask,
  Exclude,
  /** The words before this are a *question*: what can differ between the rows of a batch. */
  QuestionEnd,
  /** Up to four words. */
  Rotation = QuestionEnd,
  /** A ray's, as three float64s. It must start on an even word. */
  Direction = Rotation + 4,
  Limit = Direction + 6,
  Sorted,
  Rings,
  Planes,
  HasBetween,
  /** The two masks of `between`. */
  RowMask,
  CandidateMask,
  /** For a list of questions: their kind, how many there are, and how many hits the parts before this one have posted. */
  RowKind,
  TotalRows,
  PostedHits,
  /** For sums. */
  HasPulls,
  HasValues,
  /** For `against`: whether the other index's items come second in a pair, its Stat.IdEnd, and whether only a share asks. */
  IsSwapped,
  ProbeIdEnd,
  IsTrial,
  /** Written by `begin`: whether parts leave their answers in the scratch, for `finish` to post. */
  IsHeldBack,

  // Written by `compareFrames`.
  Entered,
  Left,

  // Written by `explainInvalid`. The axis is the caller's x, y or z, or NONE for an item's only size.
  InvalidArea,
  InvalidAxis,
  InvalidValue,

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

export const enum QueryKind {
  // Single queries.
  Nearest,
  NearestInRings,
  WithinRadius,
  IdsWithinRadius,
  WithinBox,
  WithinOrientedBox,
  WithinPlanes,
  Raycast,
  Sweep,
  // Batch queries.
  Pairs,
  Against,
  Neighbors,
  Each,
  Sums,
}

/** The sort of structure that an index had when it was saved. The format has these numbers. */
export const enum Built {
  Nothing,
  Cells,
  Tree,
}

/** What came of a change to one item. */
export const enum Change {
  Done,
  Absent,
  Invalid,
}

/** What `address` finds: first the kernel's own areas, then an index's in the order that they lie. */
export const enum Area {
  Args,
  Planes,
  Workspace,
  OutboxWords,
  OutboxDistances,
  OutboxRowHeads,
  SpillPage,
  BodyPage,
  /** What the last part cost, for `commit`. */
  PartCost,
  /** The first byte that is free for indexes. */
  Heap,

  Positions,
  Sizes,
  Rotations,
  Layers,
  // The snapshot. The column of each field is Stat.SnapshotPitch long.
  SnapshotLayers,
  SnapshotFields,
  Records,
  /** From here on it is the workspace's. */
  Scratch,
  /** A single query's answer, and lists of ids in either direction. */
  Distances,
  Ids,
  /** Where a part's questions, the values to sum, or a page of normals cross. */
  Exchange,
}

/** What `statistic` reports. */
export const enum Stat {
  Size,
  Structure,
  IsGrid,
  Cells,
  Depth,
  Tested,
  /** One more than the highest id present. */
  IdEnd,
  // In floats: a coordinate is at PositionStart + id × PositionStep + axis × AxisStep, and sizes at id × StoredSizes.
  PositionStart,
  PositionStep,
  AxisStep,
  StoredSizes,
  SnapshotPitch,
  QuestionsPerPart,
  /** The steps of the last single query in this memory, for tests of cost. */
  Steps,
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

/** The arrays of sums, in the order that they lie in a record. */
export const enum Sum {
  Pushes,
  Pulls,
  Totals,
  Counts,
}

/** The arrays in a tracker's block, by how many arrays' lengths from its start they begin. */
export const enum Tracked {
  /** Two frames take turns in these: their rows, their ids, and where each row ends. */
  EvenFrame = 0,
  OddFrame = 3,
  // The rows of the changes, and then their ids.
  Entered = 6,
  Left = 8,
  /** Offsets come in here, or pairs, which run on into the next. */
  SpareKeys = 10,
  SpareIds = 11,
  SortTable = 12,
  Distances = 13,
  /** A byte for each id. */
  Marks = 14,
}

/** The bits of a tracker's marks. */
export const enum Mark {
  WasThere = 1,
  ForgottenId = 2,
  ForgottenRow = 4,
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
  BodiesInPage = 32,
  PartCostWords = 4,
  /** In a trial of `against`, only the first 32 ids in so many ask. */
  TrialStride = 1024,
  Threads = 64,
  /** Words to spare at the end of each of a tracker's arrays. */
  TrackedMargin = 48,
  /** Pairs or neighbours in one answer. */
  Results = 67108864,
  /** Of an orthant tree. Float32 has fewer halvings than this between 1e18 and its finest step. */
  Depth = 255,
}

/** The greatest magnitude of a coordinate or a size, before rounding to float32. */
export const MAX_MAGNITUDE = 1e18;

/** An id that is no id: nothing excluded, nothing found, nothing at fault. */
export const NONE = -1;
