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
  Capsule,
  Triangle,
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
 * The words of a context's argument block. Numbers cross in memory because engines box a float, or a
 * large integer, that is passed as an argument. A vector takes three words.
 */
export const enum Arg {
  /** A query's point, a ray's origin, or the least corner of a box. */
  Point = 0,
  /** A sweep's end, the greatest corner of a box, or the half-sizes of an oriented one. */
  Vector = 3,
  Facing = Vector,
  Distance = 6,
  /** A mover's. */
  Height = Distance,
  Radius = Distance + 1,
  HalfAngle,
  Mask,
  Exclude,
  /** The words before this are a *question*: what can differ between the rows of a batch. */
  QuestionEnd,
  /** Up to four words. */
  Rotation = QuestionEnd,
  /** A slide has these in its place. */
  Up = Rotation,
  MaxSlope = Up + 3,
  /** So has the end of a line of sight. */
  Target = Rotation,
  /** A ray's, as three float64s. It must start on an even word. */
  Direction = Rotation + 5,
  /** What the kernel makes of Facing and HalfAngle. */
  Cone = Direction,
  Limit = Direction + 6,
  IsSorted,
  HasDistances,
  Planes,

  /** The *extras* are the rarer options. Each is 0 unless a call sets it. */
  FirstExtra,
  /** One more than the option. */
  Rings = FirstExtra,
  HasNormals,
  SkipsBackfaces,
  HasCone,
  HasBlockers,
  HasBetween,
  /** The two masks of `between`. */
  RowMask,
  CandidateMask,
  HasPulls,
  HasValues,
  /** For a list of questions: the `Query` that each is, and a bit for each word that has a column in the page. */
  RowQuery,
  PerRow,
  /** For `against`: whether the other index's items come second in a pair, its Stat.IdEnd, and whether this one's may ask instead. */
  IsSwapped,
  OtherIdEnd,
  MaySwap,
  ExtrasEnd,

  // For a batch whose rows come in pages: how many there are in all, before this page, and in it.
  TotalRows = ExtrasEnd,
  EarlierRows,
  PageRows,

  // Written by `compareFrames`.
  Entered,
  Left,

  // Written by `explainInvalid`. The axis is the caller's x, y or z, or NONE for an item's only size.
  InvalidArea,
  InvalidAxis,
  InvalidVertex,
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
  /** Negative to leave the choice to the kernel, since 0 is a size. */
  MergeSize,
  MaxDepth,
  Looseness,
  Margin,
  CellSize,
  HasBounds,
  End,
}

export const enum Query {
  // Single queries. Those before WithinBox have distances.
  Nearest,
  WithinRadius,
  Raycast,
  Sweep,
  WithinBox,
  WithinOrientedBox,
  WithinPlanes,
  Enclosing,
  /** Only ever a row of `Each`. */
  Slide,
  // Batch queries.
  Pairs,
  Against,
  Neighbors,
  Each,
  Sums,
}

/** What came of a step of a batch. */
export const enum Step {
  Done,
  TooLarge,
  /** A value to sum is not finite. */
  Invalid,
  /** For `against`: it would cost less for this index's items to ask the other. */
  Swap,
}

/** The ways out of the kernel. Each fills one array of a result. */
export const enum Stream {
  /** Or counts, or the records of cells. */
  Ids,
  /** Or depths, or pushes, or whether movers are on the ground. */
  Distances,
  /** The number of ids in each row. */
  Lengths,
  /** Or pulls. */
  Normals,
  /** Or where movers end. */
  Totals,
  /** Pairs that wait to be sorted, for which the kernel's memory has no room. */
  Spill,
  End,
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

/** The arrays that `describe` finds: first a context's, and then an index's. */
export const enum Area {
  Args,
  /** Where rows cross into the kernel: questions, another index's bodies, pairs of ids, or planes. */
  Page,
  /** A single query's answer, and lists of ids in either direction. */
  Distances,
  Ids,
  /** The first of a buffer for each `Stream`. */
  Outbox,

  /** The values to sum, which lie in the context but are sized by the index. */
  Values = Outbox + Stream.End,
  Positions,
  Sizes,
  Rotations,
  Layers,
  Lines,
  // The snapshot. The column of each field is Stat.SnapshotPitch long.
  SnapshotLayers,
  SnapshotFields,
  Records,
}

/** What `measure` reports of an index: two sizes in bytes, and the two lengths that it needs of a context's scratch. */
export const enum Measure {
  Block,
  Arrays,
  ListLength,
  StackLength,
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
  // In floats: a coordinate is at PositionStart + id × PositionStep + axis × AxisStep.
  PositionStart,
  PositionStep,
  AxisStep,
  SnapshotPitch,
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
  /** For each thread, a byte for each id. */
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
  /** A page of questions has a column this long for each word. A point's three columns hold it interleaved. */
  QuestionsInPage = 1 << 12,
  /** A page of bodies has two columns of ids this long, and then the bodies. */
  BodiesInPage = 1024,
  BodyWords = 27,
  /** Words that a stream delivers at a time, at most: a whole number of pairs and of cell records. */
  OutboxWords = 3072,
  /** Words that are spilled at a time, at most. */
  SpillChunk = 256,
  Threads = 64,
  /** Words to spare at the end of each of a tracker's arrays. */
  TrackedMargin = 48,
  /** A thread compares two to this power of entries at a time. Each such part needs a margin more. */
  TrackedPartBits = 13,
  /** Pairs or neighbours in one answer. */
  Results = 67108864,
  /** Of an orthant tree. Float32 has fewer halvings than this between 1e18 and its finest step. */
  Depth = 255,
}

/** The greatest magnitude of a coordinate or a size, before rounding to float32. */
export const MAX_MAGNITUDE = 1e18;

/** An id that is no id: nothing excluded, nothing found, nothing at fault. */
export const NONE = -1;
