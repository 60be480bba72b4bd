// The point of a *simplex* that is nearest to the origin. A simplex is one to four points: a point, a segment, a triangle or a
// tetrahedron, any of which may have collapsed.

import {
  Doubles,
  addScaled,
  bytesWithVectors,
  copyVector,
  cross,
  inner,
  scaleVector,
  subtract,
  vectorAfter,
} from '../base/doubles';

export const SIMPLEX_BYTES = bytesWithVectors<Simplex>(8);

// prettier-ignore
@unmanaged
export class Simplex {
  /** Of `nearest`. */
  squared: f64;
  count: i32;
  /** A bit for each of the points that `nearest` lies among. */
  private used: i32;

  @inline point(i: i32): Doubles { return vectorAfter<Simplex>(this, i); }
  @inline get nearest(): Doubles { return this.point(4); }
  // Three vectors to work in.
  @inline private get edge(): Doubles { return this.point(5); }
  @inline private get turn(): Doubles { return this.point(6); }
  @inline private get normal(): Doubles { return this.point(7); }

  findNearest(): void {
    this.squared = Infinity;
    if (this.count < 3) this.trySegment(0, this.count - 1);
    else if (this.count == 3) this.tryTriangle(0, 1, 2);
    else if (this.holdsOrigin()) this.squared = 0;
    // The newest point was added because it is nearer than the face opposite to it.
    else for (let i = 0; i < 3; i++) this.tryTriangle(i, (i + 1) % 3, 3);
  }

  /** Drops the points that `nearest` does not need. */
  shrink(): void {
    const count = this.count;
    this.count = 0;
    for (let i = 0; i < count; i++) if ((this.used >> i) & 1) copyVector(this.point(this.count++), this.point(i));
  }

  @inline private offer(point: Doubles, used: i32): void {
    const squared = inner(point, point);
    if (!(squared < this.squared)) return;
    this.squared = squared;
    this.used = used;
    copyVector(this.nearest, point);
  }

  private trySegment(i: i32, j: i32): void {
    const edge = this.edge;
    let point = this.turn;
    let used = (1 << i) | (1 << j);
    subtract(edge, this.point(j), this.point(i));
    if (inner(this.point(i), edge) >= 0) {
      point = this.point(i);
      used = 1 << i;
    } else if (inner(this.point(j), edge) <= 0) {
      point = this.point(j);
      used = 1 << j;
    } else {
      // Unlike a step along the edge, this is square to it however near the origin is.
      cross(point, this.point(i), edge);
      cross(point, edge, point);
      scaleVector(point, point, 1 / inner(edge, edge));
    }
    this.offer(point, used);
  }

  /** Whether the origin is on the inner side of an edge, as seen along the normal. */
  private isInside(from: Doubles, to: Doubles): bool {
    subtract(this.edge, to, from);
    cross(this.turn, from, this.edge);
    return inner(this.turn, this.normal) > 0;
  }

  private tryTriangle(i: i32, j: i32, k: i32): void {
    if (this.tryFace(this.point(i), this.point(j), this.point(k), (1 << i) | (1 << j) | (1 << k))) return;
    this.trySegment(i, j);
    this.trySegment(j, k);
    this.trySegment(k, i);
  }

  /** Says whether the origin lies over it. */
  private tryFace(a: Doubles, b: Doubles, c: Doubles, used: i32): bool {
    const normal = this.normal;
    subtract(this.edge, b, a);
    subtract(this.turn, c, a);
    cross(normal, this.edge, this.turn);
    if (!(this.isInside(a, b) && this.isInside(b, c) && this.isInside(c, a))) return false;

    // A sliver's normal is mostly rounding. That does harm only along its length, so both results are checked that way.
    subtract(this.turn, b, a);
    const length = inner(this.turn, this.turn) > inner(this.edge, this.edge) ? this.turn : this.edge;
    const ahead = i32(inner(a, length) > 0) + i32(inner(b, length) > 0) + i32(inner(c, length) > 0);
    if (ahead == 0 || ahead == 3) return false;
    addScaled(normal, normal, -inner(normal, length) / inner(length, length), length);
    scaleVector(normal, normal, inner(normal, a) / inner(normal, normal));
    if (isNaN(normal[0])) return false;
    this.offer(normal, used);
    return true;
  }

  private holdsOrigin(): bool {
    let signs = 0;
    for (let i = 0; i < 4; i++) {
      // The volume between the origin and the face opposite to point i.
      const first = this.point((i + 1) & 3);
      subtract(this.edge, this.point((i + 2) & 3), first);
      subtract(this.turn, this.point((i + 3) & 3), first);
      cross(this.normal, this.edge, this.turn);
      const volume = inner(this.normal, first);
      signs += (i & 1 ? -1 : 1) * (i32(volume > 0) - i32(volume < 0));
    }
    return abs(signs) == 4;
  }
}
