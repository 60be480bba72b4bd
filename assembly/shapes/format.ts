// What code that is not compiled once for each form needs to know about an index's items. shapes.ts fills it in.

import { Mask } from 'lanes';
import { Box } from '../base/box';
import { Reals, copyRecord } from '../base/pointer';
import { Body } from './body';
import { Cast } from './cast';
import { PlaneList } from './planes';
import { Slabs } from './slabs';
import { Touch } from './touch';

/** How columns hold an item, and so which loops test it. */
export const enum Form {
  Point,
  Sphere,
  Box,
}

/** Fills a body with the items whose ids it has. `table` is the snapshot's columns or its records, and `step` the bytes of one. */
export type BodyReader = (body: Body, dims: i32, table: usize, step: usize) => void;

@unmanaged
export class Format {
  form: Form;
  dims: i32;
  fields: i32;
  /** Sizes that the caller stores for an item. There is one more than is used for a box on the `xz` axes. */
  storedSizes: i32;
  radiusPerSize: f32;
  boundsDistanceScale: f32;
  isScenery: bool;
  readBody: BodyReader;
  /** Points that the caller stores for an item: its centre, or its vertices. */
  vertexCount: i32;

  // The rest is only for shapes that are kept as records.
  /** In floats. */
  recordLength: i32;
  rotationWidth: i32;
  /**
   * Is given a body with the caller's points as its vertices, the sizes as its `half`, and the rotation. Finds its `centre` and
   * `extent`, and writes the records of its first `count` lanes.
   */
  writeRecords: (body: Body, dims: i32, records: Reals, count: i32) => void;
  // The exact tests. The first two work in `spare` and `slabs`, and may change `body`.
  touchesBox: (body: Body, box: Box, spare: Body, slabs: Slabs) => Mask;
  reachesInside: (body: Body, planes: PlaneList, slabs: Slabs) => Mask;
  /** For one item. */
  touch: (cast: Cast, format: Format, record: Reals, spare: Body, touch: Touch) => i32;

  /** Whether the items have a size. */
  @inline get isSolid(): bool {
    return this.fields > this.dims;
  }

  /** Whether the columns hold only bounds, with the true shape in a record. */
  @inline get hasRecords(): bool {
    return this.recordLength > 0;
  }

  /** Whether the items can be joined into lines. */
  @inline get hasLines(): bool {
    return this.vertexCount == 2;
  }

  @inline copyFormat(other: Format): void {
    copyRecord<Format>(this, other);
  }
}
