import * as nearfield from 'nearfield';
import type { Spatial } from 'nearfield';
import { ask, describeQuery, difference, EACH_CALLS, judge, type Query } from '../support/answers.js';
import { createIndex, dimsOf, loadOf, write, type Format, type Item } from '../support/items.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { Random } from '../support/random.js';
import { terrain, type Terrain, type TerrainName } from '../support/scenes.js';
import { randomLayout, randomTuning } from './options.js';

export interface Setup extends Format {
  structure: string;
  capacity: number;
  terrain: TerrainName;
  seed: number;
}

const RESULT_CLASSES = { pairs: 'Pairs', neighbors: 'Neighborhoods', neighborSums: 'NeighborSums' };

/** How the labels start of the builds that need agree only with each other where the order or the cells are free. */
export const OWN_ORDER = 'tiny limits';

/** One index on each backend and the oracle, all taken through the same calls. */
export class Session {
  random: Random;
  land: Terrain;
  capacity: number;
  readonly options;
  readonly oracle: Oracle;
  /** What the arrays hold for the present ids. */
  readonly items = new Map<number, Item>();
  /** Calls made so far, each counted once however many backends took it. */
  calls = 0;
  private readonly subjects;

  constructor(spatials: Record<string, Spatial>, { terrain: name, seed, ...options }: Setup) {
    this.random = new Random(seed);
    this.land = terrain(name, this.random, dimsOf(options.axes));
    this.capacity = options.capacity;
    this.options = {
      ...options,
      ...randomLayout(this.random, options),
      ...randomTuning(this.random, this.land, options.structure, options),
    };
    this.oracle = new Oracle(options);
    this.subjects = Object.entries(spatials).map(([label, spatial]) => ({
      label,
      index: createIndex(spatial, this.options),
      outs: new Map(
        ['Hits', ...Object.values(RESULT_CLASSES)].map((it) => [
          it,
          new (spatial.results ?? nearfield)[it](),
        ]),
      ),
    }));
  }

  /** Makes the same call on every backend. */
  call(action: (index, label: string) => void) {
    this.calls++;
    for (const { index, label } of this.subjects) action(index, label);
  }

  /** Goes on with another index from each backend. */
  replaceIndexes(create: (spatial) => object) {
    for (const subject of this.subjects) {
      const spatial = loadOf.get(subject.index);
      subject.index.dispose();
      loadOf.set((subject.index = create(spatial)), spatial);
    }
  }

  /** Writes to the arrays and leaves the model as it is. */
  scribble(id: number, item: Item) {
    for (const { index } of this.subjects) write(index, this.options, id, item);
  }

  /** Writes to the arrays and the model. The caller then owes the indexes a build, insert or update. */
  put(id: number, item: Item) {
    this.scribble(id, item);
    this.items.set(id, item);
    this.oracle.set(id, item);
  }

  forget(id: number) {
    this.oracle.remove(id);
    return this.items.delete(id);
  }

  forgetAll() {
    this.oracle.clear();
    this.items.clear();
  }

  questioner() {
    return new Questioner(this.random, this.land, this.oracle);
  }

  /** Every backend must agree with the oracle and, where the order is free, with the other backends. */
  check(question: Query, assertRight = judge(this.oracle, question)) {
    const reuse = question.call !== 'closest' && this.random.chance(0.5);
    const Result =
      RESULT_CLASSES[question.call] ?? (EACH_CALLS.includes(question.call) ? 'Neighborhoods' : 'Hits');
    const firsts = [];
    // The tiny limits survey fewer items, so they may choose other cells.
    const hasChosenCells = this.options.cellSize === undefined;
    const isFree =
      question.options.sorted === false || (question.options.rings !== undefined && hasChosenCells);
    this.calls++;
    for (const { label, index, outs } of this.subjects) {
      const answer = ask(index, question, reuse ? outs.get(Result) : undefined);
      assertRight(answer, label);
      const order = +(label.startsWith(OWN_ORDER) && isFree);
      const fault = difference(answer, (firsts[order] ??= answer));
      if (fault)
        throw new Error(`${label} differs from the first backend on ${describeQuery(question)}: ${fault}`);
    }
  }

  /** Validates the build with tiny limits, if it is one of them, so that a stray write is caught at its own step. */
  checkGuards() {
    this.subjects.find(({ label }) => label === OWN_ORDER)?.index.stats();
  }

  dispose() {
    for (const { index } of this.subjects) index.dispose();
  }
}
