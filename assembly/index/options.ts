// The options that an index is created with. For `leafSize` and `cellSize`, 0 leaves the choice to the kernel.

import { Box } from '../base/box';
import { Axes, Shape, Split, Structure } from '../protocol';

@unmanaged
export class Options {
  capacity: i32;
  structure: Structure;
  shape: Shape;
  axes: Axes;
  /** In floats; 0 for the planar layout. */
  stride: i32;
  offset: i32;

  split: Split;
  leafSize: i32;
  /** Negative to leave the choice to the kernel, since 0 is a size. */
  mergeSize: i32;
  maxDepth: i32;
  looseness: f32;
  margin: f32;
  cellSize: f32;
  bounds: Box | null;
}
