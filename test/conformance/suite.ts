// Runs in Node and in browsers, so it may use neither's API.
import type { Spatial } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { ask, bitsOf, callsFor, difference, exam, SINGLE_CALLS } from '../support/answers.js';
import { dimsOf, indexOf, widen, widthOf, type Format } from '../support/items.js';
import { LEVEL_FORMATS, levelQuestions } from '../support/levels.js';
import { AXES, cross, nameOf, SHAPES, structuresFor, variantsFor } from '../support/matrix.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random, times } from '../support/random.js';
import { scanOracle } from '../support/scan-oracle.js';
import { randomItems, terrain, type TerrainName } from '../support/scenes.js';
import { spread, turnOf } from '../support/spread.js';

const FORMATS = cross({ axes: AXES, shape: SHAPES }) as Format[];

/** None of the counts fills its last vector of four. */
const SCENES: [TerrainName, number][] = [
  ['uniform', 501],
  ['clustered', 402],
  ['lattice', 303],
  ['mixedSizes', 201],
  ['distant', 150],
  ['nasty', 67],
];

function scenesFor(format: Format) {
  return spread([...SCENES.entries()], turnOf(format), 2).map(([i, [name, count]]) => {
    const seed = 100 * FORMATS.indexOf(format) + i;
    const random = new Random(seed);
    const land = terrain(name, random, dimsOf(format.axes));
    const items = randomItems(random, land, count);
    const oracle = new Oracle(format, items);
    const questioner = new Questioner(random, land, oracle);
    const questions = callsFor(format.shape).flatMap((call) =>
      times(SINGLE_CALLS.includes(call) ? 12 : call === 'pairs' ? 4 : 2, () => questioner.draw(call)),
    );
    return { name: `${name} (seed ${seed})`, items, oracle, questions };
  });
}

/** Holds each of the labelled backends to the oracle, bit for bit. */
export function conformance(spatials: Record<string, Spatial>) {
  describe.each(FORMATS)('$shape items in $axes', (format) => {
    const scenes = scenesFor(format).map((scene) => ({
      ...scene,
      assertAnswers: exam(scene.oracle, scene.questions),
    }));

    function sit(options: object, { name, items, questions, assertAnswers }: (typeof scenes)[number]) {
      // The oracle leaves these answers some freedom, and the backends may take none.
      const unsorted = questions.filter(
        ({ call, options }) => options.sorted === false || call === 'neighborSums',
      );
      let firstOrders;
      for (const [label, spatial] of Object.entries(spatials)) {
        const index = indexOf(spatial, { ...format, ...options }, items);
        assertAnswers(index, `${label}, ${name}:`);
        expect(index.stats().size).toBe(items.length);

        const orders = unsorted.map((question) => ask(index, question));
        firstOrders ??= orders;
        const faults = orders.flatMap((order, i) => difference(order, firstOrders[i]) ?? []);
        expect(faults, `the order of unsorted answers on ${label}, ${name}`).toEqual([]);
        index.dispose();
      }
    }

    for (const variant of spread(variantsFor(format.axes), turnOf(format))) {
      it(nameOf(variant), () => scenes.forEach((scene) => sit(variant, scene)));
    }

    const layouts = [{ layout: 'planar' }, { stride: 16, offset: 12 }, { stride: widthOf(format.axes) + 1 }];
    for (const layout of spread(layouts, turnOf(format))) {
      it(`every structure reads the layout ${nameOf(layout)}`, () => {
        for (const structure of structuresFor(format.axes)) sit({ structure, ...layout }, scenes[2]);
      });
    }
  });
}

/** A hash of every answer in the suite, unsorted ones included, for comparing one platform with another. */
export function answersDigest(spatial: Spatial) {
  let hash = 0;
  const mix = (word: number) => (hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x01000193) >>> 0);
  for (const format of FORMATS) {
    for (const { items, questions } of scenesFor(format)) {
      for (const structure of structuresFor(format.axes)) {
        const index = indexOf(spatial, { ...format, structure }, items);
        const answers = questions.map((question) => ask(index, question));
        for (const array of answers.flatMap(Object.values)) bitsOf(array).forEach(mix);
        index.dispose();
      }
    }
  }
  for (const [seed, format] of LEVEL_FORMATS.entries()) {
    const random = new Random(seed);
    const land = terrain(SCENES[seed % 5][0], random, dimsOf(format.axes));
    const items = randomItems(random, land, 150);
    const questions = levelQuestions(random, land, scanOracle(spatial, format, items));
    const index = indexOf(spatial, format, items);
    for (const array of questions.flatMap((question) => Object.values(ask(index, question))))
      bitsOf(array).forEach(mix);

    const units = randomItems(random, land, 150);
    const eyes = units.flatMap((it) => widen(format.axes, it.centre));
    const sight = {
      facing: eyes.map(() => random.real(1, 2)),
      halfAngle: units.map(() => random.real(0, 3)),
    };
    const seers = indexOf(spatial, { axes: format.axes, shape: 'sphere' }, units);
    seers.nearestEach(eyes, 5, { ...sight, blockedBy: index }).ids.forEach(mix);
  }
  return hash;
}
