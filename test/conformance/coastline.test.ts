// Real, very uneven data: Natural Earth's public-domain 1:50m coastline, as packaged by world-atlas.
import { feature } from 'topojson-client';
import { describe, expect, it } from 'vitest';
import atlas from 'world-atlas/land-50m.json';
import { exam, SINGLE_CALLS } from '../support/answers.js';
import { everyBuild } from '../support/backends.js';
import { indexOf, item } from '../support/items.js';
import { nameOf, variantsFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { spread } from '../support/spread.js';

const vertices = feature(atlas, atlas.objects.land).features.flatMap((land) =>
  land.geometry.coordinates.flat(2),
);
const items = vertices.map((vertex, id) => item(vertex, 0, 1 << (id % 3)));

describe('the coastline of the world', () => {
  const random = new Random(50);
  const globe = {
    dims: 2,
    place: () => [random.real(-180, 180), random.real(-90, 90)],
    size: () => random.real(0, 0.5),
  };
  const oracle = new Oracle({ axes: 'xy', shape: 'point' }, items);
  const questioner = new Questioner(random, globe, oracle);
  const assertAnswers = exam(oracle, [
    ...SINGLE_CALLS.flatMap((call) => times(4, () => questioner.draw(call))),
    ...times(4, () => ({ call: 'nearest', args: [globe.place(), 1000], options: {} })),
    { call: 'nearestEach', args: [times(30, globe.place).flat(), 8], options: {} },
  ]);

  it.each(variantsFor('xy').map((variant, turn) => [nameOf(variant), variant, turn]))(
    '%s',
    (_, variant, turn) => {
      for (const [label, spatial] of spread(Object.entries(everyBuild), turn)) {
        const index = indexOf(spatial, variant, items);
        assertAnswers(index, label);
        expect(index.stats().size).toBeGreaterThan(50_000);
        index.dispose();
      }
    },
  );
});
