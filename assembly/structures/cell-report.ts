// What a structure tells of its cells, for `cells()`, `cellAt()` and `stats()`.

import { Box } from '../base/box';
import { Words } from '../base/pointer';
import { outbox } from '../workspace/workspace';

export const NO_COORDS = changetype<Words>(0);

@unmanaged
export class CellReport {
  /** Whether cells are posted to the outbox, or only counted. */
  isPosting: bool;
  cells: i32;
  depth: i32;

  begin(isPosting: bool): void {
    this.isPosting = isPosting;
    this.cells = this.depth = 0;
  }

  add(cell: Box, coords: Words, depth: i32, count: i32, isLeaf: bool): void {
    this.cells++;
    this.depth = max(this.depth, depth);
    if (this.isPosting) outbox.postCell(cell, coords, depth, count, isLeaf);
  }
}
