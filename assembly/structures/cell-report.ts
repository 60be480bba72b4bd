// What a structure tells of its cells, for `cells()`, `cellAt()` and `stats()`.

import { Box } from '../base/box';
import { Words } from '../base/pointer';
import { StreamBuffer } from '../context/outbox';
import { CellField } from '../protocol';

export const NO_COORDS = changetype<Words>(0);

@unmanaged
export class CellReport {
  /** Where the cells are posted, unless they are only counted. */
  stream: StreamBuffer | null;
  cells: i32;
  depth: i32;

  add(cell: Box, coords: Words, depth: i32, count: i32, isLeaf: bool): void {
    const stream = this.stream;
    this.cells++;
    this.depth = max(this.depth, depth);
    if (!stream) return;
    const record = stream.end;
    changetype<Box>(record.at(CellField.Min)).copy(cell);
    if (coords) for (let axis = 0; axis < 3; axis++) record[CellField.Coords + axis] = coords[axis];
    record[CellField.Depth] = depth;
    record[CellField.Count] = count;
    record[CellField.Leaf] = i32(isLeaf);
    stream.advance(CellField.End);
  }
}
