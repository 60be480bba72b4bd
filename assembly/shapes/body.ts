// A *body* is a vector of items of any shape, in the one form that the narrow phase takes: a box, which may be turned or
// have no size, grown by a radius; or a few vertices, with the box around them.

import { ALL_LANES, F, Floats, I, LANES, M } from 'lanes';
import { Reals, words } from '../base/pointer';
import { Limit, NONE } from '../protocol';

const ROW_BYTES = 16;

/** A vector in space for each lane: a row of four floats for each component. With one lane it may point at any of the four. */
// prettier-ignore
@unmanaged
export class Rows {
  [key: number]: Floats;

  @inline at(row: i32): usize { return changetype<usize>(this) + ROW_BYTES * row; }
  @inline from(row: i32): Rows { return changetype<Rows>(this.at(row)); }
  @inline @operator('[]') get(row: i32): Floats { return F.load(this.at(row)); }
  @inline @operator('[]=') set(row: i32, value: Floats): void { F.store(this.at(row), value); }
}

@inline export function dot(a: Rows, b: Rows, dims: i32): Floats {
  const sum = F.add(F.mul(a[0], b[0]), F.mul(a[1], b[1]));
  if (dims == 2) return sum;
  return F.add(sum, F.mul(a[2], b[2]));
}

/** A number of the item in a body's first lane. */
@inline export function firstOf(rows: Rows, row: i32): f64 {
  return load<f32>(rows.at(row));
}

/** Writes some vectors of the item in a body's first lane to its record, and returns where they end. */
@inline export function writeRecord(to: Reals, vectors: Rows, count: i32, dims: i32): Reals {
  for (let i = 0; i < count; i++, to = to.from(dims))
    for (let axis = 0; axis < dims; axis++) to[axis] = load<f32>(vectors.at(3 * i + axis));
  return to;
}

/** Puts the same numbers in every lane. */
export function splatRows(to: Rows, from: Reals, count: i32): void {
  for (let row = 0; row < count; row++) to[row] = F.splatAt(from.at(row));
}

function divideRows(rows: Rows, count: i32, divisor: Floats): void {
  for (let row = 0; row < count; row++) rows[row] = F.div(rows[row], divisor);
}

/** Divides vectors by their largest components, so that no square overflows or underflows, and returns those. */
export function divideByLargest(vector: Rows, count: i32): Floats {
  let largest = F.splat(0);
  for (let row = 0; row < count; row++) largest = F.max(largest, F.abs(vector[row]));
  divideRows(vector, count, largest);
  return largest;
}

/** Scales vectors to unit length, and returns the lengths that they had. One of no length becomes NaN, and returns NaN. */
export function normalise(vector: Rows, dims: i32): Floats {
  const largest = divideByLargest(vector, dims);
  const length = F.sqrt(dot(vector, vector, dims));
  divideRows(vector, dims, length);
  return F.mul(largest, length);
}

/** The routines for two bodies go by their kinds. */
export const enum BodyKind {
  /** A point or a sphere. */
  Ball,
  Box,
  TurnedBox,
  Capsule,
  Triangle,
}

const BODY_ROWS: i32 = Limit.BodyWords;
export const BODY_BYTES = BODY_ROWS * ROW_BYTES;

// prettier-ignore
@unmanaged
export class Body {
  @inline private get rows(): Rows { return changetype<Rows>(this); }

  // These two are the same in every lane.
  @inline get kind(): BodyKind { return load<i32>(this.rows.at(0)); }
  @inline get dims(): i32 { return load<i32>(this.rows.at(1)); }

  @inline get idsAt(): usize { return this.rows.at(2); }
  @inline get centre(): Rows { return this.rows.from(3); }
  /** Half the widths of the box's bounds. */
  @inline get extent(): Rows { return this.rows.from(6); }
  /** One row. */
  @inline get radius(): Rows { return this.rows.from(9); }

  /** One row: a capsule's radius, which its extent includes. */
  @inline get thickness(): Rows { return this.rows.from(10); }

  // Boxes have these.
  @inline get half(): Rows { return this.rows.from(11); }
  /** One of the box's own axes, as a unit vector in the world. */
  @inline axis(own: i32): Rows { return this.rows.from(14 + 3 * own); }
  /** As the caller gave it. */
  @inline get rotation(): Rows { return this.rows.from(23); }

  /** Capsules and triangles have these in place of the axes. */
  @inline vertex(i: i32): Rows { return this.axis(i); }

  @inline get isBox(): bool { return this.kind == BodyKind.Box || this.isOriented; }
  @inline get isOriented(): bool { return this.kind == BodyKind.TurnedBox; }
  @inline get hasVertices(): bool { return this.kind >= BodyKind.Capsule; }
  /** A ball's one is its centre. */
  @inline get vertexCount(): i32 { return max(this.kind - BodyKind.Capsule + 2, 1); }

  /** Starts a body that has no size and is not turned. */
  begin(kind: BodyKind, dims: i32): void {
    I.store(this.rows.at(0), I.splat(kind));
    I.store(this.rows.at(1), I.splat(dims));
    this.extent[0] = this.extent[1] = this.extent[2] = this.radius[0] = this.thickness[0] = F.splat(0);
    if (kind != BodyKind.Box) return;
    for (let i = 0; i < 9; i++) this.axis(0)[i] = F.splat(f32(!(i & 3)));
  }

  /** Fills some rows from as many columns, `pitch` bytes apart, by the ids that it has. */
  @inline readColumns(to: Rows, count: i32, columns: usize, pitch: usize): void {
    for (let row = 0; row < count; row++) to[row] = F.lookUp(columns + <usize>row * pitch, 4, this.idsAt);
  }

  /** Fills some vectors from the records, `step` bytes apart, of the ids that it has. Returns where the next numbers are. */
  readRecords(vectors: Rows, count: i32, dims: i32, at: usize, step: usize): usize {
    const ids = words(this.idsAt);
    const a = <usize>ids[0] * step, b = <usize>ids[1 % LANES] * step, c = <usize>ids[2 % LANES] * step, d = <usize>ids[3 % LANES] * step;
    do {
      let axis = 0;
      do vectors[axis] = F.ofFour(at + a, at + b, at + c, at + d);
      while (((at += 4), ++axis < dims));
      vectors = vectors.from(3);
    } while (--count);
    return at;
  }

  setToPoint(point: Reals, dims: i32): void {
    I.store(this.idsAt, I.splat(NONE));
    this.begin(BodyKind.Ball, dims);
    splatRows(this.centre, point, dims);
  }

  /** Puts in every lane the item that is in the first of another's. */
  splat(other: Body): void {
    for (let row = 0; row < BODY_ROWS; row++) I.store(this.rows.at(row), I.splatAt(other.rows.at(row)));
  }

  /** In an array of bodies, the one whose first lane is item `i`. */
  @inline item(i: i32): Body {
    return changetype<Body>(changetype<usize>(this) + (i >> 2) * BODY_BYTES + 4 * (i & 3));
  }
}

/** A bit for each lane, except the spare ones, which repeat the first lane's two items. */
@inline export function usedLanes(a: Body, b: Body): i32 {
  const repeats = M.and(I.equal(I.load(a.idsAt), I.splatAt(a.idsAt)), I.equal(I.load(b.idsAt), I.splatAt(b.idsAt)));
  return (M.bits(repeats) ^ ALL_LANES) | 1;
}
