// What has entered and left a result since the last frame. See types/tracker.ts for the contract.

import { Arg, Limit, Mark, NONE, Tracked } from '../../assembly/protocol.js';
import { refuseDistance } from '../check/arguments.js';
import { MOST_ITEMS } from '../check/config.js';
import { checkChoice, checkInteger, checkObject, refuseRange, refuseType } from '../check/refuse.js';
import { NO_OPTIONS, signature } from '../check/signature.js';
import { Hits, Neighborhoods, Pairs, storageOf } from '../results/results.js';
import { type Storage, append, growableUints } from '../results/storage.js';
import { type Allocation, NOTHING } from '../runtime/arena.js';
import type { Arenas } from '../runtime/arenas.js';
import type { Changes, Side, TrackOptions, Trackable, Tracker } from '../types/tracker.js';

const CLASSES = [Hits, Pairs, Neighborhoods];
const CLASS_NAMES = ['Hits', 'Pairs', 'Neighborhoods'];

/** A place in those two lists. */
const enum Kind {
  Hits,
  Pairs,
  Neighborhoods,
}

const checkTrack = signature<TrackOptions>('track', ['enterDistance']);

const NO_WORDS = new Uint32Array(0);
const FRAME_ARRAYS = Tracked.OddFrame - Tracked.EvenFrame;

/** What lies behind each object that `createTracker` has handed out. */
const trackers = new WeakMap<Tracker, ChangeTracker>();

function copyWords(to: Uint32Array, at: number, from: Uint32Array, start: number, count: number): void {
  for (let i = 0; i < count; i++) to[at + i] = from[start + i];
}

function lengthFor(entries: number): number {
  return entries + Limit.TrackedMargin * (2 + (entries >>> Limit.TrackedPartBits));
}

class ChangeTracker {
  private readonly arenas: Arenas;
  private isDisposed = false;
  private kind: Kind = NONE as Kind;
  /** By kind, which `copy` may change back and forth. */
  private readonly changes = CLASSES.map((): Changes<Trackable> | undefined => undefined);

  // The block, whose arrays are `length` words apart.
  private allocation: Allocation | undefined = undefined;
  private words: Uint32Array = NO_WORDS;
  private floats = new Float32Array(0);
  private length = 0;
  /** Each thread's, `markCount` apart. */
  private marks = new Uint8Array(0);
  private markCount = 0;

  // The last frame.
  private frame = Tracked.EvenFrame;
  private entries = 0;
  private rows = 0;
  /** Since then, each id that has been forgotten, and its mark. */
  private readonly forgotten = growableUints();
  private forgottenWords = 0;

  constructor(arenas: Arenas) {
    this.arenas = arenas;
  }

  track(result: Trackable, options: TrackOptions = NO_OPTIONS): Changes<Trackable> {
    checkObject('options', options);
    checkTrack(options);
    const { enterDistance } = options;
    const kind = this.checkResult(result);
    const from = storageOf(result);
    const hasDistances = enterDistance !== undefined;
    if (hasDistances && !(typeof enterDistance === 'number' && enterDistance >= 0))
      refuseDistance('enterDistance', enterDistance);
    if (hasDistances && (kind === Kind.Pairs || from.distanceCount < from.idCount))
      refuseType('enterDistance', enterDistance, 'left out for a result with no distances');

    const frame = Tracked.OddFrame - this.frame;
    const rows = kind === Kind.Pairs ? NONE : kind === Kind.Hits ? 1 : from.count;
    this.readFrame(from, kind, frame, rows, hasDistances);
    const { arena, start } = this.allocation!;
    const { exports, ints, floats, context } = arena.kernel;
    floats[Arg.Distance] = enterDistance ?? Infinity;
    this.markForgotten(~0);
    try {
      this.entries = exports.compareFrames(context, start, this.length, frame, this.entries, this.markCount);
    } catch (error) {
      // A worker has failed. The last frame is as it was.
      this.marks.fill(0);
      throw error;
    }
    this.markForgotten(0);
    this.forgottenWords = 0;
    this.frame = frame;

    this.kind = kind;
    const changes = (this.changes[kind] ??= Object.freeze({
      entered: new CLASSES[kind](),
      left: new CLASSES[kind](),
    }));
    this.takeChanges(Tracked.Entered, ints[Arg.Entered], changes.entered, Math.max(rows, this.rows));
    this.takeChanges(Tracked.Left, ints[Arg.Left], changes.left, Math.max(rows, this.rows));
    this.rows = rows;
    return changes;
  }

  forget(id: number, side?: Side): void {
    this.checkInUse();
    checkInteger('id', id, 0, 2 ** 31 - 1);
    const { kind } = this;
    if (side !== undefined) {
      if (kind === Kind.Hits) refuseType('side', side, 'left out for Hits');
      checkChoice(
        'side',
        side,
        kind === Kind.Pairs ? ['a', 'b'] : kind === Kind.Neighborhoods ? ['row'] : ['a', 'b', 'row'],
      );
    }
    // A pair's first id is its row.
    const isRow = side === undefined ? kind === Kind.Pairs : side !== 'b';
    const isId = side === undefined || side === 'b';
    const at = this.forgottenWords;
    const words = this.forgotten.reserve((this.forgottenWords += 2), at);
    words[at] = id;
    words[at + 1] = +isRow * Mark.ForgottenRow + +isId * Mark.ForgottenId;
  }

  copy(other: Tracker): void {
    this.checkInUse();
    const from = trackers.get(other) ?? refuseType('other', other, 'a tracker');
    if (from.isDisposed) throw new TypeError('other must be a tracker in use, but has been disposed');
    const { entries, frame, forgottenWords } = from;
    const wanted = lengthFor(entries);
    if (entries && (wanted > this.length || from.markCount > this.markCount))
      this.grow(wanted, from.markCount - 1);
    const forgotten = this.forgotten.reserve(forgottenWords, this.forgottenWords);

    // By loops, since `set` would need new views.
    for (let at = 0; at < forgottenWords; at++) forgotten[at] = from.forgotten.array[at];
    for (let array = frame; entries && array < frame + FRAME_ARRAYS; array++)
      copyWords(this.words, array * this.length, from.words, array * from.length, entries + 1);
    this.kind = from.kind;
    this.frame = frame;
    this.entries = entries;
    this.rows = from.rows;
    this.forgottenWords = forgottenWords;
  }

  clear(): void {
    this.checkInUse();
    this.kind = NONE as Kind;
    this.changes.fill(undefined);
    this.entries = this.rows = this.forgottenWords = 0;
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.clear();
    this.isDisposed = true;
    if (this.allocation) this.arenas.release(this.allocation);
    this.allocation = this.words = this.floats = this.marks = undefined!;
  }

  private checkInUse(): void {
    if (this.isDisposed)
      throw new TypeError('this tracker has been disposed, and no call is allowed after dispose()');
  }

  private checkResult(result: Trackable): Kind {
    this.checkInUse();
    const kind =
      result instanceof Hits ? Kind.Hits : result instanceof Pairs ? Kind.Pairs : Kind.Neighborhoods;
    if (!(result instanceof CLASSES[kind])) refuseType('result', result, 'a Hits, Pairs or Neighborhoods');
    if (this.kind !== (NONE as Kind) && kind !== this.kind)
      refuseType(
        'the class of result',
        CLASS_NAMES[kind],
        `'${CLASS_NAMES[this.kind]}' as before, until clear()`,
      );
    const { ids, idCount, distances, distanceCount, offsets, count } = storageOf(result);
    if (
      ids.array.length < idCount ||
      distances.array.length < distanceCount ||
      (kind === Kind.Neighborhoods && offsets.array.length < count)
    )
      throw new TypeError('result must have its arrays, but they have been transferred');
    return kind;
  }

  /** Copies a result in as a frame, and grows the block until it has space for that and its marks. */
  private readFrame(from: Storage, kind: Kind, frame: Tracked, rows: number, hasDistances: boolean): void {
    const entries = kind === Kind.Pairs ? from.count : from.idCount;
    const wanted = lengthFor(Math.max(entries, rows + 1));
    for (let highest = 0; ;) {
      if (wanted > this.length || highest >= this.markCount) this.grow(wanted, highest);
      const { words, length } = this;
      if (kind === Kind.Pairs)
        append(words, Tracked.SpareKeys * length, from.ids.array, 2 * entries, 2 * length);
      else append(words, (frame + 1) * length, from.ids.array, entries, length);
      if (kind === Kind.Hits) words[Tracked.SpareKeys * length + 1] = entries;
      if (kind === Kind.Neighborhoods && rows)
        append(words, Tracked.SpareKeys * length, from.offsets.array, rows + 1, length);
      if (hasDistances)
        append(this.floats, Tracked.Distances * length, from.distances.array, entries, length);
      const { arena, start } = this.allocation!;
      highest =
        arena.kernel.exports.readFrame(arena.kernel.context, start, length, frame, entries, rows) >>> 0;
      if (highest < this.markCount) return;
      // Only a caller's write can put such an id there.
      for (let i = 0; highest >= MOST_ITEMS && i < from.idCount; i++)
        if (from.ids.array[i] >= MOST_ITEMS) refuseRange(`result.ids[${i}]`, from.ids.array[i], 'an id');
    }
  }

  /** While it is cheap, there is space to spare for a result's whole arrays, which `append` is quickest with. */
  private grow(wanted: number, highest: number): void {
    const length =
      wanted > this.length ? 16 * Math.ceil((wanted < 2 ** 22 ? 2.5 * wanted : wanted) / 16) : this.length;
    const markCount = Math.max(2 ** (32 - Math.clz32(highest | 63)), this.markCount);
    const marks = markCount * this.arenas.threads;
    const allocation = this.arenas.allocate(
      this,
      { ...NOTHING, block: 4 * Tracked.Marks * length + marks },
      'the tracker',
      'track a smaller result',
    );
    const { buffer } = allocation.arena.kernel.memory;
    const words = new Uint32Array(buffer, allocation.start, Tracked.Marks * length);
    for (let array = this.frame; array < this.frame + FRAME_ARRAYS; array++) {
      const at = array * this.length;
      words.set(this.words.subarray(at, at + this.entries + 1), array * length);
    }
    if (this.allocation) this.arenas.release(this.allocation);
    this.allocation = allocation;
    this.words = words;
    this.floats = new Float32Array(buffer, allocation.start, words.length);
    this.marks = new Uint8Array(buffer, allocation.start + words.byteLength, marks);
    if (allocation.isRecycled) this.marks.fill(0);
    this.length = length;
    this.markCount = markCount;
  }

  /** Sets their marks, or with a mask of 0 clears them. An id beyond the marks was in no frame. */
  private markForgotten(mask: number): void {
    const { marks, markCount } = this;
    const words = this.forgotten.array;
    for (let at = 0; at < this.forgottenWords; at += 2) {
      for (let place = words[at]; words[at] < markCount && place < marks.length; place += markCount)
        marks[place] = (marks[place] | words[at + 1]) & mask;
    }
  }

  private takeChanges(list: Tracked, count: number, result: Trackable, rows: number): void {
    const { words, length, kind } = this;
    const to = storageOf(result);
    const width = kind === Kind.Pairs ? 2 : 1;
    const ids = to.ids.reserve(width * count, 0);
    const offsets =
      kind === Kind.Neighborhoods ? to.offsets.reserve(rows + 1, 0).fill(0, 0, rows + 1) : undefined;
    for (let i = 0; i < count; i++) {
      const row = (ids[width * i] = words[list * length + i]);
      // Only a pair keeps its row, as its first id.
      ids[width * i + width - 1] = words[(list + 1) * length + i];
      if (offsets) offsets[row + 1]++;
    }
    for (let row = 0; offsets && row < rows; row++) offsets[row + 1] += offsets[row];
    to.clear();
    to.idCount = width * count;
    to.count = offsets ? rows : count;
  }
}

/** Hands out the calls alone, so that no program comes to rely on a field. */
export function createTracker(arenas: Arenas): Tracker {
  const tracker = new ChangeTracker(arenas);
  const dispose = (): void => tracker.dispose();
  const calls = {
    track: (result: Trackable, options?: TrackOptions) => tracker.track(result, options),
    forget: (id: number, side?: Side) => tracker.forget(id, side),
    copy: (other: Tracker) => tracker.copy(other),
    clear: () => tracker.clear(),
    dispose,
    [Symbol.dispose ?? Symbol.for('Symbol.dispose')]: dispose,
  } as unknown as Tracker;
  trackers.set(calls, tracker);
  return calls;
}
