// Reading a mesh's triangles from its vertices and indices.

import type { MeshOptions } from '../types/creation.js';
import type { Config } from './config.js';
import { isIgnored } from './lists.js';
import {
  COORDINATE,
  LARGEST,
  checkInteger,
  isId,
  isList,
  refuse,
  refuseRange,
  refuseType,
} from './refuse.js';

const NUMBERS = 'an array or typed array of numbers, such as the `array` of a three.js attribute';

function readMatrix(given: ArrayLike<number>): Float64Array {
  if (!isList(given) || given.length !== 16)
    refuseType('matrix', given, '16 numbers in column order, such as the `elements` of a three.js matrix');
  return Float64Array.from({ length: 16 }, (_, i) => {
    const value = given[i];
    return Number.isFinite(value) ? value : refuse(`matrix[${i}]`, value, 'finite');
  });
}

function isMirror(m: Float64Array): boolean {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
      m[1] * (m[6] * m[8] - m[4] * m[10]) +
      m[2] * (m[4] * m[9] - m[5] * m[8]) <
    0
  );
}

export class Mesh {
  /** Of the triangles. */
  readonly count: number;
  private readonly vertices: ArrayLike<number>;
  private readonly indices: ArrayLike<number> | undefined;
  private readonly config: Config;
  private readonly stride: number;
  private readonly offset: number;
  private readonly vertexCount: number;
  private readonly matrix: Float64Array | undefined;
  private readonly point = new Float64Array(3);
  // Set by `read`: each vertex's position, and each corner's vertex.
  private points!: Float32Array;
  private corners!: Uint32Array;

  /** Checks all but the numbers in the two lists. */
  constructor(
    vertices: ArrayLike<number>,
    indices: ArrayLike<number> | undefined,
    options: MeshOptions,
    config: Config,
  ) {
    const { width } = (this.config = config);
    const { stride = width, offset = 0, matrix } = options;
    if (!isList(vertices)) refuseType('vertices', vertices, NUMBERS);
    if (indices !== undefined && !isList(indices)) refuseType('indices', indices, `undefined or ${NUMBERS}`);
    this.vertices = vertices;
    this.indices = indices;
    this.stride = checkInteger('stride', stride, width, 2 ** 29);
    this.offset = checkInteger('offset', offset, 0, stride - width);
    this.matrix = matrix === undefined ? undefined : readMatrix(matrix);

    // The last vertex of an interleaved buffer may end where its position does.
    const { length } = vertices;
    if (length % stride && length % stride < offset + width)
      refuseRange('vertices.length', length, `a multiple of ${stride}`);
    this.vertexCount = Math.ceil(length / stride);
    const corners = indices?.length ?? this.vertexCount;
    if (corners % 3)
      refuseRange(
        indices ? 'indices.length' : 'with no indices, the count of vertices',
        corners,
        'a multiple of 3',
      );
    this.count = corners / 3;
  }

  /** Reads and checks both lists. A vertex that no triangle uses may be anything. */
  read(): void {
    const { indices, vertexCount, config } = this;
    const { width } = config;
    const points = (this.points = new Float32Array(vertexCount * width));
    const corners = (this.corners = new Uint32Array(3 * this.count));
    const isInvalid = new Uint8Array(vertexCount);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const point = this.readVertex(vertex);
      for (let axis = 0; axis < width; axis++) {
        points[vertex * width + axis] = point[axis];
        if (!(Math.abs(Math.fround(point[axis])) <= LARGEST) && !isIgnored(config.axes, axis))
          isInvalid[vertex] = 1;
      }
    }
    for (let at = 0; at < corners.length; at++) {
      const vertex = indices ? indices[at] : at;
      if (!isId(vertex, vertexCount))
        refuse(`indices[${at}]`, vertex, `the number of a vertex: an integer from 0 to ${vertexCount - 1}`);
      if (isInvalid[vertex]) this.refuseVertex(vertex);
      corners[at] = vertex;
    }
    // A mirror would turn the triangles inside out.
    if (this.matrix && isMirror(this.matrix))
      for (let at = 1; at < corners.length; at += 3) corners.set([corners[at + 1], corners[at]], at);
  }

  /** Fills an index's `vertices` with what has been read. */
  copyTo(to: Float32Array): void {
    const { points, corners } = this;
    const { width } = this.config;
    for (let at = 0; at < corners.length; at++) {
      const from = corners[at] * width;
      to[at * width] = points[from];
      to[at * width + 1] = points[from + 1];
      if (width === 3) to[at * width + 2] = points[from + 2];
    }
  }

  /** What is not a number becomes NaN. */
  private readVertex(vertex: number): Float64Array {
    const { vertices, point, matrix: m } = this;
    const start = vertex * this.stride + this.offset;
    point[2] = 0;
    for (let axis = 0; axis < this.config.width; axis++) {
      const value = vertices[start + axis];
      point[axis] = typeof value === 'number' ? value : NaN;
    }
    if (!m) return point;
    const [x, y, z] = [point[0], point[1], point[2]];
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    for (let axis = 0; axis < 3; axis++)
      point[axis] = (m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis]) / w;
    return point;
  }

  private refuseVertex(vertex: number): never {
    const { matrix, config } = this;
    for (let axis = 0; axis < config.width; axis++) {
      const value = this.vertices[vertex * this.stride + this.offset + axis];
      const isValid =
        typeof value === 'number' &&
        (matrix ? Number.isFinite(value) : Math.abs(Math.fround(value)) <= LARGEST);
      if (!isValid && (matrix || !isIgnored(config.axes, axis)))
        refuse(`${'xyz'[axis]} of vertex ${vertex}`, value, COORDINATE);
    }
    return refuseRange(
      `vertex ${vertex} times the matrix`,
      this.readVertex(vertex).subarray(0, config.width),
      COORDINATE,
    );
  }
}
