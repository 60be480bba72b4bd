// A *hull* is one item of any shape, in float64: all that lies within a radius of its *core*, which is the convex hull of a few
// vertices. The routines that serve every two shapes take these.

import { greaterOf } from 'lanes';
import {
  Doubles,
  VECTOR_BYTES,
  copyVector,
  cross,
  inner,
  largestOf,
  makeUnit,
  setVector,
  subtract,
  vectorAfter,
} from '../base/doubles';
import { Reals } from '../base/pointer';
import { Body, BodyKind, firstOf } from './body';

export const HULL_BYTES = <i32>offsetof<Hull>() + 8 * VECTOR_BYTES;

@unmanaged
export class Hull {
  radius: f64;
  /** No vertex has a larger coordinate. Allowances for rounding go by it. */
  magnitude: f64;
  dims: i32;
  /** Of the vertices: 1 for a ball, 2 for a capsule, 3 for a triangle, and 4 or 8 for a box, whose bits say which side. */
  count: i32;

  @inline vertex(i: i32): Doubles {
    return vectorAfter<Hull>(this, i);
  }

  /** Takes the item in a body's first lane. */
  read(body: Body): void {
    const dims = (this.dims = body.dims);
    this.radius = firstOf(body.radius, 0) + firstOf(body.thickness, 0);
    this.magnitude = 0;
    this.count = body.isBox ? 1 << dims : body.vertexCount;
    for (let axis = 0; axis < dims; axis++)
      this.magnitude = greaterOf(this.magnitude, abs(firstOf(body.centre, axis)) + firstOf(body.extent, axis));
    if (body.isBox) return this.readCorners(body);
    for (let i = 0; i < this.count; i++) {
      const from = body.kind == BodyKind.Ball ? body.centre : body.vertex(i);
      setVector(this.vertex(i), firstOf(from, 0), firstOf(from, 1), dims == 3 ? firstOf(from, 2) : 0);
    }
  }

  /** Takes a capsule or a triangle straight from its record, which starts with the vertices. A capsule's radius follows. */
  readRecord(record: Reals, count: i32, dims: i32): void {
    let magnitude = 0.0;
    for (let i = 0; i < count; i++, record = record.from(dims)) {
      setVector(this.vertex(i), record[0], record[1], dims == 3 ? record[2] : 0);
      magnitude = greaterOf(magnitude, largestOf(this.vertex(i)));
    }
    this.dims = dims;
    this.count = count;
    this.radius = count == 2 ? record[0] : 0;
    this.magnitude = magnitude + this.radius;
  }

  private readCorners(box: Body): void {
    for (let corner = 0; corner < this.count; corner++) {
      this.vertex(corner)[2] = 0;
      for (let axis = 0; axis < this.dims; axis++) {
        let x = firstOf(box.centre, axis);
        for (let own = 0; own < this.dims; own++)
          x += ((corner >> own) & 1 ? 1.0 : -1.0) * firstOf(box.half, own) * firstOf(box.axis(own), axis);
        // An unturned box's sides are rounded to float32, as they are for every other query.
        this.vertex(corner)[axis] = box.isOriented ? x : <f64>(<f32>x);
      }
    }
  }

  /** The first of the vertices that lie farthest along a direction, or with a `sign` of -1 against it. */
  farthest(direction: Doubles, sign: i32): Doubles {
    let best = 0;
    let most = <f64>sign * inner(this.vertex(0), direction);
    for (let i = 1; i < this.count; i++) {
      const along = <f64>sign * inner(this.vertex(i), direction);
      best = select(i, best, along > most);
      most = greaterOf(most, along);
    }
    return this.vertex(best);
  }

  /** How many ways its edges run. */
  @inline get edgeCount(): i32 {
    return this.count < 3 ? this.count - 1 : this.count == 4 ? 2 : 3;
  }

  readEdge(edge: i32, to: Doubles): void {
    if (this.count == 3 && edge == 2) subtract(to, this.vertex(2), this.vertex(1));
    else subtract(to, this.vertex(1 << edge), this.vertex(0));
  }

  /**
   * Finds the normal of a core that has only one face, a triangle in 3D or a segment in 2D, and says whether this has. It points
   * to where the vertices are seen to go anticlockwise, or to the segment's right. It works in the next vector.
   */
  findFace(normal: Doubles): bool {
    if (this.count != this.dims) return false;
    const other = normal.from(3);
    subtract(normal, this.vertex(1), this.vertex(0));
    if (this.dims == 3) subtract(other, this.vertex(2), this.vertex(0));
    else setVector(other, 0, 0, 1);
    cross(normal, normal, other);
    return makeUnit(normal);
  }

  /** Finds `dims` unit vectors that are square to each other. The last is along the longest edge, and the first across the widest face. */
  findFrame(frame: Doubles): void {
    const first = frame;
    const along = frame.from(3 * this.dims - 3);
    setVector(along, 0, 0, 0);
    for (let edge = 0; edge < this.edgeCount; edge++) {
      this.readEdge(edge, first);
      if (inner(first, first) > inner(along, along)) copyVector(along, first);
    }
    if (!makeUnit(along)) along[0] = 1;
    if (this.dims == 2) return setVector(first, along[1], -along[0], 0);

    const second = frame.from(3);
    setVector(first, 0, 0, 0);
    for (let edge = 0; edge < this.edgeCount; edge++) {
      this.readEdge(edge, second);
      cross(second, along, second);
      if (inner(second, second) > inner(first, first)) copyVector(first, second);
    }
    // With no face, or one that is all rounding, any direction will do that is far from the edge's.
    if (!makeUnit(first) || abs(inner(first, along)) > 0.5)
      setVector(first, f64(abs(along[0]) < 0.5), f64(abs(along[0]) >= 0.5), 0);
    cross(second, along, first);
    makeUnit(second);
    cross(first, second, along);
  }
}
