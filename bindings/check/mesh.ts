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

  /** As an index's `vertices` has them. Only the vertices that a triangle uses are read. */
  readCorners(): Float32Array {
    const { indices, vertexCount, matrix, point } = this;
    const { width } = this.config;
    const corners = new Float32Array(3 * this.count * width);
    // A mirror would turn the triangles inside out.
    const second = matrix && isMirror(matrix) ? 2 : 1;
    for (let at = 0; at < 3 * this.count; at++) {
      const vertex = indices ? indices[at] : at;
      if (!isId(vertex, vertexCount))
        refuse(`indices[${at}]`, vertex, `the number of a vertex: an integer from 0 to ${vertexCount - 1}`);
      this.readVertex(vertex);
      const to = (at - (at % 3) + (((at % 3) * second) % 3)) * width;
      for (let axis = 0; axis < width; axis++)
        if (!(Math.abs((corners[to + axis] = point[axis])) <= LARGEST)) this.checkCoordinate(vertex, axis);
    }
    return corners;
  }

  private readVertex(vertex: number): void {
    const { vertices, point, matrix: m } = this;
    const start = vertex * this.stride + this.offset;
    point[2] = 0;
    for (let axis = 0; axis < this.config.width; axis++) {
      const value = vertices[start + axis];
      if (typeof value !== 'number' || (m && !Number.isFinite(value)))
        refuse(`${'xyz'[axis]} of vertex ${vertex}`, value, COORDINATE);
      point[axis] = value;
    }
    if (!m) return;
    const [x, y, z] = [point[0], point[1], point[2]];
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    for (let axis = 0; axis < 3; axis++)
      point[axis] = (m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis]) / w;
  }

  private checkCoordinate(vertex: number, axis: number): void {
    const value = this.point[axis];
    if (!(Math.abs(Math.fround(value)) <= LARGEST) && !isIgnored(this.config.axes, axis))
      refuse(
        `${'xyz'[axis]} of vertex ${vertex}${this.matrix ? ', times the matrix,' : ''}`,
        value,
        COORDINATE,
      );
  }
}
