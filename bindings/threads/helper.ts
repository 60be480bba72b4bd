// A helper's side of a job: copying the snapshot into a kernel of its own, and running parts there.

import { Area, Arg, QueryKind, Stat } from '../../assembly/protocol.js';
import { type Instantiate, Kernel, PAGE, type Receiver } from '../abi/kernel.js';
import { type Assignment, Board, CHUNK, Control, Entry, OWNERS, Owner, RETIRED, Tray } from './board.js';
import { KernelViews } from './views.js';

/** Enough for the kernel's own data. */
const FIRST_BYTES = 16 * PAGE;

/** Free parts that are left before one that a helper claims, so that it is done when the caller comes to it. */
const LEAD = 2;

/** A memory in which a block has the same address as in the caller's. */
class Mirror extends Kernel {
  readonly kept = new KernelViews(this);
}

export class Helper implements Receiver {
  private readonly instantiate: Instantiate;
  private mirror: Mirror;
  private probes: Mirror | undefined = undefined;
  private board!: Board;
  private tray!: Tray;
  private owner = 0;

  /** A copy of the board's, as it was when the job was joined. */
  private readonly control = new Int32Array(Control.Length);
  private nextPart = 0;
  /** All the parts before this have been claimed. */
  private firstFree = 0;
  private nextSheet = 0;
  private hasFailed = false;

  constructor(instantiate: Instantiate) {
    this.instantiate = instantiate;
    this.mirror = this.fit(undefined, FIRST_BYTES);
  }

  assign([sizes, board, tray, owner]: Assignment): void {
    this.board = new Board(sizes, board);
    this.tray = new Tray(sizes, tray);
    this.owner = owner;
  }

  /** Helps with each job, and sleeps between them, until the board is retired. */
  serve(): void {
    const { control } = this.board;
    for (let job; (job = Atomics.load(control, Control.Job)) !== RETIRED;) {
      if (job && this.join(job)) {
        while (this.claim() && this.run());
        this.finish();
      }
      Atomics.wait(control, Control.Job, job);
    }
  }

  /** Copies the snapshot while the caller is still writing it. Returns false if the job ended first. */
  join(job: number): boolean {
    const { control } = this;
    const { board } = this;
    control.set(board.control);
    control[Control.Job] = job;
    if (!this.isOpen) return false;
    const mirror = (this.mirror = this.fit(this.mirror, control[Control.End]));
    if (control[Control.Kind] === QueryKind.Against)
      this.probes = this.fit(this.probes, control[Control.ProbesEnd]);

    for (let copied = 0, isComplete = 0; !isComplete;) {
      isComplete = Atomics.load(board.control, Control.IsComplete);
      for (const end = Atomics.load(board.control, Control.Chunks); copied < end; copied++) {
        const place = board.places[copied];
        if (!this.isOpen) return false;
        const to = place < 0 ? this.probes!.kept.chunk(~place) : mirror.kept.chunk(place);
        to.set(board.snapshot.subarray(copied * CHUNK, (copied + 1) * CHUNK));
      }
      if (!this.isOpen) return false;
    }
    mirror.exports.beginHelping(control[Control.Kind]);
    this.nextPart = control[Control.Parts];
    this.firstFree = 0;
    this.nextSheet = 0;
    this.hasFailed = false;
    return true;
  }

  /** Returns false if there is no part left for it. */
  claim(): boolean {
    return this.isHeldBack ? this.claimLast() : this.claimAhead();
  }

  /** The caller posts results in order. Staying just ahead of it lets it post this helper's while there is more to run. */
  private claimAhead(): boolean {
    const free = this.control[Control.Job] * OWNERS;
    const { claims } = this.board;
    for (let part = this.firstFree, passed = 0; part < this.control[Control.Parts]; part++) {
      const owner = Atomics.load(claims, part) - free;
      if (owner < 0 || owner >= OWNERS) break;
      if (!passed) this.firstFree = part;
      if (owner !== Owner.Nobody || passed++ < LEAD) continue;
      this.nextPart = part;
      if (Atomics.compareExchange(claims, part, free, free + this.owner) === free) return true;
    }
    return false;
  }

  /** What is held back can be taken in any order, and a helper's sums are fewer if its parts lie together. */
  private claimLast(): boolean {
    const free = this.control[Control.Job] * OWNERS;
    const { claims } = this.board;
    // Sums take a while to post, so the caller's next few parts are left for it to run meanwhile.
    const gap = this.control[Control.Kind] === QueryKind.Sums ? 1 + (this.control[Control.Parts] >> 4) : 0;
    while (--this.nextPart >= gap && Atomics.load(claims, this.nextPart - gap) !== free + Owner.Caller) {
      const owner = Atomics.compareExchange(claims, this.nextPart, free, free + this.owner) - free;
      if (owner === Owner.Nobody) return true;
      // Otherwise it is the caller's, or the claims are now another job's.
      const isOtherHelpers = owner >= Owner.FirstHelper && owner < OWNERS;
      if (!isOtherHelpers) break;
    }
    return false;
  }

  /** Runs the part just claimed. Returns false if it had to give up. */
  run(): boolean {
    const { control, mirror, nextPart } = this;
    return this.fillEntry(nextPart, () => {
      if (control[Control.Kind] === QueryKind.Each) this.copyQuestions();
      // The questions may have been another job's.
      if (this.isOpen) mirror.exports.run(control[Control.Start], control[Control.Kind], nextPart);
      return this.isOpen;
    });
  }

  /** Posts the sums of all the parts that it has run. */
  finish(): void {
    const { control } = this;
    if (control[Control.Kind] !== QueryKind.Sums) return;
    this.fillEntry(control[Control.Parts], () => {
      if (!this.hasFailed) this.mirror.exports.postSums();
      return !this.hasFailed;
    });
  }

  /** Ends the part, by throwing, if it is not wanted or cannot be brought back. */
  receive(_: Kernel, words: number, headWords: number): void {
    const { sheets, counts, mostWanted } = this.tray;
    const { outbox } = this.mirror.kept;
    const arrays = this.control[Control.Arrays];
    if (!words && !headWords) return;
    mostWanted[0] = Math.max(mostWanted[0], this.nextSheet + arrays);
    const isFull = this.nextSheet + arrays > sheets.length;
    if (isFull || words > outbox[0].length || !this.isOpen) throw new Error('the part is left to the caller');
    counts[2 * this.nextSheet] = words;
    counts[2 * this.nextSheet + 1] = headWords;
    for (let i = 0; i < arrays; i++) sheets[this.nextSheet++].set(outbox[i]);
  }

  loadProbes(kernel: Kernel, firstId: number, endId: number): number {
    const { control } = this;
    const { exports } = this.probes!;
    const start = control[Control.ProbesStart];
    const count = exports.pageMasked(start, firstId, endId, control[Control.Mask], control[Control.RowMask]);
    kernel.takeBodies(this.probes!);
    return count;
  }

  /** The caller changes nothing on the board while a job is open, so what was read before a `true` is sound. */
  private get isOpen(): boolean {
    return Atomics.load(this.board.control, Control.Job) === this.control[Control.Job];
  }

  private get isHeldBack(): boolean {
    return this.mirror.ints[Arg.IsHeldBack] !== 0;
  }

  private fit(mirror: Mirror | undefined, bytes: number): Mirror {
    if (mirror && mirror.buffer.byteLength >= bytes) return mirror;
    mirror = new Mirror(this.instantiate, Math.ceil(bytes / PAGE));
    mirror.receiver = this;
    return mirror;
  }

  private copyQuestions(): void {
    const { mirror } = this;
    const start = this.control[Control.Start];
    const words = mirror.exports.statistic(start, Stat.QuestionsPerPart) * Arg.QuestionEnd;
    const questions = this.board.questions.subarray(this.nextPart * words, (this.nextPart + 1) * words);
    mirror.intsOf(Area.Exchange, start).set(questions);
    // The caller knows how many hits come before.
    mirror.ints[Arg.PostedHits] = 0;
  }

  private fillEntry(part: number, post: () => boolean): boolean {
    const { entries } = this.tray;
    const at = part * Entry.Length;
    entries[at + Entry.FirstSheet] = this.nextSheet;
    try {
      this.hasFailed = !post();
    } catch {
      // The caller runs the part, and so meets any true error for itself.
      this.hasFailed = true;
    }
    entries[at + Entry.EndSheet] = this.nextSheet;
    entries.set(this.mirror.kept.partCost, at + Entry.Cost);
    Atomics.store(entries, at + Entry.Job, (this.hasFailed ? -1 : 1) * this.control[Control.Job]);
    return !this.hasFailed;
  }
}
