// Reading lines of vertices as walls.

import { Axes } from '../../assembly/protocol.js';
import type { Line } from '../types/creation.js';
import type { Point } from '../types/queries.js';
import { type Config, MOST_ITEMS } from './config.js';
import { isIgnored } from './lists.js';
import { readPoint } from './points.js';
import { COORDINATE, LARGEST, isList, refuse, refuseRange, refuseType, show } from './refuse.js';

/** A wall for each vertex, which leads from it to the next. */
export interface Walls {
  vertices: Float32Array;
  /** One more than the number of its line. */
  lines: Uint32Array;
  /** Of those that have a length. */
  ids: number[];
}

const HINT = 'To make walls of one line, wrap it in a list: createWalls([line])';

/** Returns its count of vertices. */
function checkLine(name: string, line: unknown, width: number): number {
  if (!isList(line))
    throw new TypeError(`${name} must be a list of points or of numbers, but is ${show(line)}. ${HINT}`);
  const each = typeof line[0] === 'object' ? 1 : width;
  const { length } = line;
  if (isList(line[0]) && typeof line[0][0] === 'object')
    throw new TypeError(
      `${name} must be one line, but is a list of them. Take a level of nesting off: lines.flat()`,
    );
  if (length < 2 * each)
    throw new RangeError(`${name} must have at least two vertices, but is ${show(line)}. ${HINT}`);
  if (length % each) refuseRange(`${name}.length`, length, `a multiple of ${width}`);
  return length / each;
}

const point = new Float64Array(3);

/** Writes one vertex, as a position is stored. */
function readVertex(
  name: string,
  line: Line,
  i: number,
  { axes, width }: Config,
  to: Float32Array,
  at: number,
): void {
  if (typeof line[0] === 'object') {
    readPoint(`${name}[${i}]`, line[i] as Point, axes, point);
    to.set(axes === Axes.XZ ? [point[0], 0, point[1]] : point.subarray(0, width), at);
    return;
  }
  for (let axis = 0; axis < width; axis++) {
    if (isIgnored(axes, axis)) continue;
    const value = line[i * width + axis];
    if (typeof value !== 'number' || !(Math.abs(Math.fround(value)) <= LARGEST))
      refuse(`${'xyz'[axis]} of vertex ${i} in ${name}`, value, COORDINATE);
    to[at + axis] = value;
  }
}

export function readLines(given: ArrayLike<Line>, isClosed: boolean, config: Config): Walls {
  if (!isList(given)) refuseType('lines', given, 'a list of lines');
  const { width } = config;
  const lines: [Line, number][] = [];
  let total = 0;
  for (let i = 0; i < given.length; i++) {
    const line = given[i] as Line;
    lines.push([line, checkLine(`lines[${i}]`, line, width)]);
    total += lines[i][1];
    if (total > MOST_ITEMS) refuseRange('the count of vertices', total, `at most ${MOST_ITEMS}`);
  }

  const walls: Walls = {
    vertices: new Float32Array(2 * width * total),
    lines: new Uint32Array(total),
    ids: [],
  };
  const { vertices } = walls;
  let first = 0;
  for (const [number, [line, count]] of lines.entries()) {
    for (let i = 0; i < count; i++)
      readVertex(`lines[${number}]`, line, i, config, vertices, 2 * width * (first + i));
    for (let id = first; id < first + count; id++) {
      const next = id + 1 < first + count ? id + 1 : isClosed ? first : id;
      let hasLength = false;
      for (let axis = 0, at = 2 * width * id; axis < width; axis++, at++)
        if ((vertices[at + width] = vertices[2 * width * next + axis]) !== vertices[at]) hasLength = true;
      if (hasLength) walls.ids.push(id);
    }
    walls.lines.fill(number + 1, first, (first += count));
  }
  return walls;
}
