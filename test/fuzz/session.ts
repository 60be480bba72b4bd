import assert from 'node:assert/strict';
import * as nearfield from 'nearfield';
import type { Spatial } from 'nearfield';
import { ask, describeQuery, difference, EACH_CALLS, judge, type Query } from '../support/answers.js';
import { createIndex, dimsOf, loadOf, widen, write, type Format } from '../support/items.js';
import { Questioner } from '../support/questions.js';
import { Random, range } from '../support/random.js';
import { terrain, type TerrainName } from '../support/scenes.js';
import { KeptArrays } from './kept-arrays.js';
import { Model, type Written } from './model.js';
import { randomLayout, randomTuning } from './options.js';
import { literal, shownAs, Transcript, trimmed } from './transcript.js';

export interface Setup extends Format {
  structure: string;
  capacity: number;
  terrain: TerrainName;
  seed: number;
  /** Whether to draw a layout and the structure's own options. */
  isTuned?: boolean;
}

const RESULT_CLASSES = { pairs: 'Pairs', neighbors: 'Neighborhoods', neighborSums: 'NeighborSums' };

/** How the labels start of the builds that need agree only with each other where the order or the cells are free. */
export const OWN_ORDER = 'tiny limits';

/** One index on each build and their model, all taken through the same calls. */
export class Session {
  readonly random: Random;
  readonly options;
  readonly model: Model;
  /** How shrinking cuts an operation's next list: to the `last` of its `first`. */
  private cut?: { first: number; last: number };
  private readonly subjects = [];
  /** From before each `reserve`, with the count of whole updates at that time. */
  private readonly replaced: { kept: KeptArrays; since: number }[] = [];
  private wholeUpdates = 0;

  constructor(
    spatials: Record<string, Spatial>,
    { terrain: terrainName, seed, isTuned = true, ...options }: Setup,
    readonly transcript = new Transcript(),
    readonly name = 'index',
    /** Those of every index that has been disposed, which sessions may share. */
    readonly disposedArrays: KeptArrays[] = [],
  ) {
    this.random = new Random(seed);
    const land = terrain(terrainName, this.random, dimsOf(options.axes));
    this.model = new Model(options, options.capacity, land);
    this.options = {
      ...options,
      ...(isTuned && randomLayout(this.random, options)),
      ...(isTuned && randomTuning(this.random, land, options.structure, options)),
    };
    transcript.add(() => `${name} = spatial.createIndex((${name}Options = ${literal(this.options)}));`);
    for (const [label, spatial] of Object.entries(spatials))
      this.subjects.push({ label, index: createIndex(spatial, this.options), outs: {} });
  }

  /** An operation has a seed of its own, so that it draws the same numbers when shrinking drops those before it. */
  play(operation: (session: Session) => void, { seed, first = Infinity, last = Infinity }) {
    this.random.reseed(seed);
    this.cut = { first, last };
    operation(this);
    // With assertions, `stats()` checks every invariant and guard word, so a stray write is caught at its own step.
    for (const { size } of this.call('stats')) assert.equal(size, this.model.items.size, 'stats().size');
    this.transcript.lines.pop();
  }

  /** All of the values, until shrinking asks for fewer. */
  shrinkable<T>(values: T[]) {
    if (!this.cut) return values;
    const { first, last } = this.cut;
    this.cut = undefined;
    return values.slice(Math.max(Math.min(first, values.length) - last, 0), first);
  }

  /** A loop that shrinking can shorten. Each round has its own seed too. */
  forEach<T>(values: T[], round: (value: T) => void) {
    const seed = this.random.uint32();
    for (const i of this.shrinkable(range(values.length))) {
      this.random.reseed(seed + i);
      round(values[i]);
    }
  }

  /** Leaves no line in the transcript. */
  onEveryBuild(action: (index, label: string) => unknown) {
    return this.subjects.map(({ index, label }) => {
      try {
        return action(index, label);
      } catch (error) {
        this.transcript.add(() => `// Fails on: ${label}`);
        throw error;
      }
    });
  }

  /** Returns each build's result, and leaves the model as it is. */
  call(method: string, ...args: unknown[]) {
    this.record(method, args);
    return this.onEveryBuild((index) => index[method](...args));
  }

  /** Writes to the item arrays, without telling the index. */
  write(id: number, item: Written) {
    const { name, options } = this;
    this.transcript.add(
      () => `write(${name}, ${name}Options, ${id}, ${literal(trimmed(item, options.shape))});`,
    );
    for (const { index } of this.subjects) write(index, options, id, item);
    this.model.written.set(id, item);
  }

  build(countOrIds: number | Iterable<number>) {
    const ids = typeof countOrIds === 'number' ? range(countOrIds) : [...countOrIds];
    this.read(ids, 'build', [countOrIds], () => this.model.clear());
  }

  buildFrom(centres: number[][]) {
    const points = centres.flatMap((centre) => widen(this.options.axes, centre, 5));
    centres.forEach((centre, id) => this.amend(id, { centre }));
    this.read(range(centres.length), 'buildFrom', [points], () => this.model.clear());
  }

  insert(id: number, layers?: number) {
    if (layers === undefined) this.read([id], 'insert', [id]);
    else this.read([id], 'insert', [id, layers | 0], () => this.amend(id, { layers }));
  }

  update(id?: number) {
    if (id === undefined) this.read([...this.model.items.keys()], 'update', []);
    else this.read([id], 'update', [id]);
  }

  remove(id: number) {
    const wasPresent = this.model.remove(id);
    for (const result of this.call('remove', id)) assert.equal(result, wasPresent, `remove(${id})`);
  }

  reserve(capacity: number) {
    this.replaced.push({ kept: this.keepArrays(), since: this.wholeUpdates });
    this.call('reserve', capacity);
    const [granted, ...others] = this.onEveryBuild((index) => index.capacity);
    assert.ok(granted >= capacity && others.every((it) => it === granted), 'capacity');
    this.model.capacity = granted;
  }

  /** The replaced arrays to which a write must still be noticed. */
  watchedArrays() {
    return this.replaced.filter(({ since }) => this.wholeUpdates - since < 100).map(({ kept }) => kept);
  }

  /** Every build goes on from the bytes of one of them, which are returned. They hold the items as `update()` reads them. */
  saveAndRestore() {
    if (this.refusesPoison('save', [])) return undefined;
    const { name, model } = this;
    for (const id of model.items.keys()) model.read(id);
    this.giveUpArrays();
    this.transcript.add(() => `bytes = ${name}.save(); ${name}.dispose(); ${name} = spatial.restore(bytes);`);
    const bytes = this.random.pick(this.onEveryBuild((index) => index.save()));
    for (const subject of this.subjects) {
      const spatial = loadOf.get(subject.index);
      subject.index.dispose();
      loadOf.set((subject.index = spatial.restore(bytes)), spatial);
    }
    return bytes;
  }

  questioner() {
    return new Questioner(this.random, this.model.land, this.model.oracle);
  }

  /** Every build must agree with the oracle and, where the order is free, with the other builds. */
  check(question: Query, assertRight = judge(this.model.oracle, question)) {
    const { call, args, options } = question;
    const reuse = call !== 'closest' && this.random.chance(0.5);
    const Result = RESULT_CLASSES[call] ?? (EACH_CALLS.includes(call) ? 'Neighborhoods' : 'Hits');
    if (reuse && !this.subjects[0].outs[Result])
      this.transcript.add(() => `${this.name}${Result} = new ${Result}();`);
    const shown = { ...options, ...(reuse && { out: shownAs(() => `${this.name}${Result}`) }) };
    if (options.against) shown.against = otherIndex(options.against);
    this.record(call, [...args, shown]);

    const firsts = [];
    // The tiny limits survey fewer items, so they may choose other cells.
    const hasChosenCells = this.options.cellSize === undefined;
    const isFree = options.sorted === false || (options.rings !== undefined && hasChosenCells);
    this.onEveryBuild((index, label) => {
      const { outs } = this.subjects.find((it) => it.label === label);
      const out = reuse
        ? (outs[Result] ??= new (loadOf.get(index).results ?? nearfield)[Result]())
        : undefined;
      const answer = ask(index, question, out);
      assertRight(answer, label);
      const order = +(label.startsWith(OWN_ORDER) && isFree);
      const fault = difference(answer, (firsts[order] ??= answer));
      if (fault)
        throw new Error(`${label} differs from the first build on ${describeQuery(question)}: ${fault}`);
    });
  }

  dispose() {
    this.giveUpArrays();
    this.call('dispose');
  }

  expectRefusal(method: string, args: unknown[], message: RegExp) {
    this.transcript.add(() => `expect(() => ${this.textOf(method, args)}).toThrow(${message});`);
    this.onEveryBuild((index) => assert.throws(() => index[method](...args), { message }));
  }

  /** If any of the ids that a call reads is poisoned, the call must name it and change nothing. Returns whether one is. */
  refusesPoison(method: string, args: unknown[], ids?: number[]) {
    const poisoned = this.model.poisonedIds(ids);
    if (poisoned.length > 0) this.expectRefusal(method, args, new RegExp(`\\b(${poisoned.join('|')})\\b`));
    return poisoned.length > 0;
  }

  private keepArrays() {
    const indexes = this.subjects.map(({ index }) => index);
    return new KeptArrays(indexes, this.name, this.transcript);
  }

  private giveUpArrays() {
    this.disposedArrays.push(this.keepArrays(), ...this.replaced.splice(0).map(({ kept }) => kept));
  }

  /** A call that reads these ids from the item arrays. */
  private read(ids: number[], method: string, args: unknown[], onAccepted = () => {}) {
    if (this.refusesPoison(method, args, ids)) return;
    this.call(method, ...args);
    if (method.startsWith('build') || args.length === 0) this.wholeUpdates++;
    onAccepted();
    for (const id of ids) this.model.read(id);
  }

  /** For what the index itself writes to the item arrays. */
  private amend(id: number, fields: Partial<Written>) {
    this.model.written.set(id, { ...this.model.written.get(id), ...fields });
  }

  private record(method: string, args: unknown[]) {
    this.transcript.add(() => `${this.textOf(method, args)};`);
  }

  private textOf(method: string, args: unknown[]) {
    return `${this.name}.${method}(${args.map(literal).join(', ')})`;
  }
}

const otherIndex = ({ format, items }) =>
  shownAs(
    () => `indexOf(spatial, ${literal(format)}, ${literal(items.map((it) => trimmed(it, format.shape)))})`,
  );
