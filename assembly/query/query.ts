import { BOX_BYTES, Box } from '../memory/box';
import { Reals, Words, reals } from '../memory/run';
import { Slots } from '../memory/slots';
import { NONE } from '../protocol';
import { MISS } from '../select/list';

/** Tests the items in slots `start` to `end`, at least one, and adds those that pass to `found`. */
export type RangeTest = (slots: Slots, start: i32, end: i32) => void;

/** A second opinion on an item that has passed the lane tests. */
export type Veto = (id: i32) => bool;

/** What happens to candidates after each range. */
export const enum Collector {
  /** They stay in the list. */
  List,
  /** They stay until there are `crowd` of them, and then the bound is pulled in to the k-th. */
  Trimmed,
  /** They go to the heap, whose worst entry is the bound. */
  Heap,
}

const VECTORS = memory.data(4 * 16, 16);
const BOXES = memory.data(2 * BOX_BYTES, 16);

/** The running query. The kernel runs one at a time, so it sits at a constant address. */
@unmanaged
export class Query {
  test: RangeTest;
  /** For ranges that are known to lie inside the query's region. */
  testEnclosed: RangeTest;
  veto: Veto | null;
  /** The caller's layers, by id, for vetoes. */
  layers: Words;

  mask: i32;
  exclude: i32;
  /** The greatest key that is wanted. */
  bound: i32;
  /** At that key, the greatest id that is wanted. */
  boundId: i32;

  collector: Collector;
  k: i32;
  /** The collector is called in when the list is longer than this. */
  crowd: i32;
  /** Walks end once the list is this long. */
  enough: i32;

  /** A ray's thickness, or the radius that a guess is trying. */
  radius: f32;
  /** What the distance to a box is scaled by to be sure of not exceeding that to an item in it. */
  caution: f32;
  solid: bool;
  planes: i32;
  /** For `findNearest`: a radius to try first, or 0. It leaves one for a probe nearby. */
  hint: f32;

  tested: i32;
  /** Rows of cells and blocks looked at. */
  steps: i32;

  /** The probe's fields, or the ray's origin. */
  @inline get point(): Reals {
    return reals(VECTORS);
  }

  @inline get direction(): Reals {
    return reals(VECTORS + 32);
  }

  @inline get inverse(): Reals {
    return reals(VECTORS + 48);
  }

  /** The probe's own box. */
  @inline get probe(): Box {
    return changetype<Box>(BOXES);
  }

  @inline get region(): Box {
    return this.probe.next;
  }

  @inline use(test: RangeTest): void {
    this.test = this.testEnclosed = test;
  }

  @inline begin(mask: i32, exclude: i32 = NONE): void {
    this.mask = mask;
    this.exclude = exclude;
    this.veto = null;
    this.tested = this.steps = 0;
  }

  @inline collect(collector: Collector, bound: i32, enough: i32 = MISS): void {
    this.collector = collector;
    this.crowd = collector == Collector.List ? MISS : collector == Collector.Heap ? 0 : 3 * this.k + 64;
    this.bound = bound;
    this.boundId = MISS;
    this.enough = enough;
  }
}

export const query = changetype<Query>(memory.data(offsetof<Query>(), 64));
