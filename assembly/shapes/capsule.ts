// Capsules: all that lies within a radius of a segment. A record has the two ends, and then the radius.

import { F, Floats } from 'lanes';
import { Reals } from '../base/pointer';
import { Body, BodyKind, Rows, writeRecord } from './body';
import { Format } from './format';
import { describeVertices, findBounds, findOffsets, squaredToSegment } from './vertices';

export function describeCapsules(format: Format): void {
  describeVertices(format, 2);
  format.storedSizes = 1;
  format.recordLength = 2 * format.dims + 1;
  format.readBody = readCapsules;
  format.writeRecords = writeCapsules;
}

function readCapsules(body: Body, dims: i32, records: usize, step: usize): void {
  body.begin(BodyKind.Capsule, dims);
  body.readRecords(body.thickness, 1, 1, body.readRecords(body.vertex(0), 2, dims, records, step), step);
  findBounds(body, dims);
}

function writeCapsules(body: Body, dims: i32, records: Reals, count: i32): void {
  body.begin(BodyKind.Capsule, dims);
  body.thickness[0] = body.half[0];
  findBounds(body, dims);
  for (let lane = 0; lane < count; lane++)
    records = writeRecord(writeRecord(records, body.item(lane).vertex(0), 2, dims), body.item(lane).thickness, 1, 1);
}

/** From points to the capsules, and negative inside. `spare` is nine rows to work in. */
export function distanceToCapsules(body: Body, point: Rows, spare: Rows): Floats {
  findOffsets(body, point, spare);
  return F.sub(F.sqrt(squaredToSegment(spare, spare.from(3), spare.from(6))), body.thickness[0]);
}
