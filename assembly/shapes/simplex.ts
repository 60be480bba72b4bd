// The point of a *simplex* that is nearest to the origin. A simplex is one to four points: a point, a segment, a triangle or a
// tetrahedron, any of which may have collapsed.
//
// Every slide and cast comes through here, so the arithmetic is spelled out, which keeps it in registers.

import { Doubles, VECTOR_BYTES, copyVector, cross, inner, setVector, subtract, vectorAfter } from '../base/doubles';

export const SIMPLEX_BYTES = <i32>offsetof<Simplex>() + 7 * VECTOR_BYTES;

/** A triangle whose angle has a smaller squared sine is a *sliver*, whose normal may be mostly rounding. */
const THIN = 1.0 / 64;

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

  @inline findNearest(): void {
    this.squared = Infinity;
    if (this.count < 3) this.trySegment(0, this.count - 1);
    else if (this.count == 3) this.tryTriangle(0, 1, 2);
    else this.tryTetrahedron();
  }

  /** Drops the points that `nearest` does not need. */
  shrink(): void {
    const count = this.count;
    this.count = 0;
    for (let i = 0; i < count; i++) if ((this.used >> i) & 1) copyVector(this.point(this.count++), this.point(i));
  }

  @inline private offer(x: f64, y: f64, z: f64, used: i32): void {
    const squared = x * x + y * y + z * z;
    if (!(squared < this.squared)) return;
    this.squared = squared;
    this.used = used;
    setVector(this.nearest, x, y, z);
  }

  private trySegment(i: i32, j: i32): void {
    const a = this.point(i), ax = a[0], ay = a[1], az = a[2];
    const b = this.point(j), bx = b[0], by = b[1], bz = b[2];
    const x = bx - ax, y = by - ay, z = bz - az;
    if (ax * x + ay * y + az * z >= 0) return this.offer(ax, ay, az, 1 << i);
    if (bx * x + by * y + bz * z <= 0) return this.offer(bx, by, bz, 1 << j);
    // edge × (a × edge). Unlike a step along the edge, this is square to it however near the origin is.
    const u = ay * z - az * y, v = az * x - ax * z, w = ax * y - ay * x;
    const scale = 1 / (x * x + y * y + z * z);
    this.offer(scale * (y * w - z * v), scale * (z * u - x * w), scale * (x * v - y * u), (1 << i) | (1 << j));
  }

  private tryTriangle(i: i32, j: i32, k: i32): void {
    const a = this.point(i), b = this.point(j), c = this.point(k);
    const bx = b[0] - a[0], by = b[1] - a[1], bz = b[2] - a[2];
    const cx = c[0] - a[0], cy = c[1] - a[1], cz = c[2] - a[2];
    let x = by * cz - bz * cy, y = bz * cx - bx * cz, z = bx * cy - by * cx;
    const toB = bx * bx + by * by + bz * bz, toC = cx * cx + cy * cy + cz * cz;
    let outside = isOutside(a, b, x, y, z) | (isOutside(b, c, x, y, z) << 1) | (isOutside(c, a, x, y, z) << 2);

    if (x * x + y * y + z * z <= THIN * toB * toC) {
      // Rounding does harm only along a sliver's length. So the origin must be beside it that way, and the normal square to that.
      const length = this.point(5);
      subtract(length, toB > toC ? b : c, a);
      const ahead = i32(inner(a, length) > 0) + i32(inner(b, length) > 0) + i32(inner(c, length) > 0);
      const askew = (x * length[0] + y * length[1] + z * length[2]) / inner(length, length);
      x -= askew * length[0];
      y -= askew * length[1];
      z -= askew * length[2];
      if (outside || ahead % 3 == 0 || !(x * x + y * y + z * z > 0)) outside = 7;
    }

    if (outside & 1) this.trySegment(i, j);
    if (outside & 2) this.trySegment(j, k);
    if (outside & 4) this.trySegment(k, i);
    if (outside) return;
    const scale = (x * a[0] + y * a[1] + z * a[2]) / (x * x + y * y + z * z);
    this.offer(scale * x, scale * y, scale * z, (1 << i) | (1 << j) | (1 << k));
  }

  private tryTetrahedron(): void {
    const normal = this.point(5);
    const edge = this.point(6);
    let signs = 0;
    for (let i = 0; i < 4; i++) {
      // The volume between the origin and the face opposite to point i.
      const first = this.point((i + 1) & 3);
      subtract(normal, this.point((i + 2) & 3), first);
      subtract(edge, this.point((i + 3) & 3), first);
      cross(normal, normal, edge);
      signs += (i & 1 ? -1 : 1) * (i32(inner(normal, first) > 0) - i32(inner(normal, first) < 0));
    }
    if (abs(signs) == 4) this.squared = 0;
    // The newest point was added because it is nearer than the face opposite to it.
    else for (let i = 0; i < 3; i++) this.tryTriangle(i, (i + 1) % 3, 3);
  }
}

/** 1 unless the origin is on the inner side of a triangle's edge, as seen along its normal. */
// prettier-ignore
@inline function isOutside(from: Doubles, to: Doubles, nx: f64, ny: f64, nz: f64): i32 {
  const x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
  return i32(!(nx * (from[1] * z - from[2] * y) + ny * (from[2] * x - from[0] * z) + nz * (from[0] * y - from[1] * x) > 0));
}
