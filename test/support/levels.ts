// Formats and questions for the shapes that levels are made of. Runs in Node and in browsers.
import { SINGLE_CALLS, callsFor, query } from './answers.js';
import { widen, type Format, type Item } from './items.js';
import { AXES, cross } from './matrix.js';
import { Questioner, clampCoordinate } from './questions.js';
import { times, type Random } from './random.js';
import type { Terrain } from './scenes.js';

/** Turned boxes are among them for their distances to other boxes, which are found in the same way. */
export const LEVEL_FORMATS = cross({
  axes: AXES,
  shape: ['capsule', 'triangle', 'oriented-box'],
}) as Format[];

/** Makes an item long and thin, and nearly parallel to all the others. */
export const stretched =
  (length: number) =>
  (item: Item): Item => ({
    ...item,
    halfSize: item.halfSize.map((size, axis) => (axis ? size / 8 : length)),
    rotation: item.centre.length === 2 ? [1, 0.9] : [0.1, 0.3, 0.4, 0.8],
    vertices: [-1, 1, 1].map((side, i) =>
      item.centre.map((x, axis) => x + side * length + (i === 2 ? item.halfSize[axis] : 0)),
    ),
  });

function slides(random: Random, land: Terrain, axes) {
  const from = times(9, land.place);
  const to = from.map((it) =>
    random.chance(0.5) ? land.place() : it.map((x) => clampCoordinate(x + random.bell() * land.size())),
  );
  const radius = from.map(() => Math.abs(land.size()) / 8);
  const up = times(land.dims, (axis) => +(axis === 1));
  const upright = random.pick([
    {},
    { up },
    { up, maxSlope: 1, height: radius.map((it) => 5 * Math.fround(it)) },
  ]);
  const flat = (points) => points.flatMap((it) => widen(axes, it, 7));
  return query('slideEach', [flat(from), flat(to)], { radius, mask: random.pick([-1, 3]), ...upright });
}

export function levelQuestions(random: Random, land: Terrain, oracle) {
  const { shape, axes } = oracle.format;
  const questioner = new Questioner(random, land, oracle, true);
  const countOf = (call) => (SINGLE_CALLS.includes(call) ? 6 : call === 'pairs' ? 4 : 1);
  return [
    ...callsFor(shape, true).flatMap((call) => times(countOf(call), () => questioner.draw(call))),
    ...times(2, () => slides(random, land, axes)),
  ];
}
