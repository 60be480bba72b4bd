// A *strip* is the space between two parallel planes. A box is a poor bound for long, diagonal items; a strip along them is a good one.

import { F } from 'lanes';
import { SLACK } from '../base/numbers';
import { Body, Rows, dot } from './body';
import { reachAlong } from './separating-axes';
import { reachOfVertices } from './vertices';

/** Of an item's coordinates: more than all that rounding can do to where it lies across a strip, or to an exact test of it. */
export const STRIP_SLACK: f32 = 8 * SLACK;

export const STRIP_BYTES = 5 * 16;

/** A strip for each lane: from `lows` to `highs` along a normal. Long items need one in 2D, and two in 3D, which lie side by side. */
// prettier-ignore
@unmanaged
export class Strips {
  /** Of unit length, or 0 for a strip that holds everything. */
  @inline get normal(): Rows { return changetype<Rows>(this); }
  /** The lows, and then the highs. */
  @inline get sides(): Rows { return this.normal.from(3); }
  @inline get next(): Strips { return changetype<Strips>(changetype<usize>(this) + STRIP_BYTES); }
}

/** Writes the least and then the greatest place of bodies along unit directions. It works in the three rows after those. */
export function findSpan(body: Body, direction: Rows, span: Rows): void {
  let reach = F.add(body.radius[0], body.thickness[0]);
  if (body.hasVertices) {
    const opposite = span.from(2);
    for (let axis = 0; axis < body.dims; axis++) opposite[axis] = F.sub(F.splat(0), direction[axis]);
    span[0] = F.sub(F.splat(0), F.add(reachOfVertices(body, opposite), reach));
    span[1] = F.add(reachOfVertices(body, direction), reach);
    return;
  }
  const middle = dot(body.centre, direction, body.dims);
  if (body.isBox) reach = reachAlong(body, direction);
  span[0] = F.sub(middle, reach);
  span[1] = F.add(middle, reach);
}
