// The caller's side of the board: opening a job on it, with a snapshot, and replacing it when it is too small.

import { Arg, QueryKind, Stat } from '../../assembly/protocol.js';
import type { Block } from '../runtime/block.js';
import type { Kernel } from '../abi/kernel.js';
import type { Request } from '../check/request.js';
import {
  type Assignment,
  Board,
  CHUNK,
  CLOSED,
  Control,
  OWNERS,
  Owner,
  RETIRED,
  type Sizes,
  Tray,
} from './board.js';
import { KernelViews } from './views.js';

/** How a helper is reached. */
export interface Port {
  postMessage(message: Assignment): void;
}

/** A tray has this many sheets at first, and four times as many whenever they run out, up to its share of the most. */
const FIRST_SHEETS = 512;
const MOST_SHEETS = 16384;

/** After so many jobs, trays that have grown are made small again if none has needed their space. */
const JOBS_PER_REVIEW = 256;

const LAST_JOB = 2 ** 31 / OWNERS - 1;

function grown(needed: number, now = 0): number {
  return needed <= now ? now : needed + (needed >> 1);
}

/** Of the outbox's words, heads and distances. */
function countArrays(kind: QueryKind, { hasDistances }: Request): number {
  if (kind === QueryKind.Pairs || kind === QueryKind.Against) return 1;
  return kind === QueryKind.Sums || !hasDistances ? 2 : 3;
}

export class Publisher {
  /** One that has gone leaves a gap, so that the others keep their numbers. */
  readonly ports: (Port | undefined)[];
  board: Board | undefined = undefined;
  trays: Tray[] = [];
  job = 0;
  private readonly views = new WeakMap<Kernel, KernelViews>();
  /** The chunks of the next snapshot, as the board will list them. */
  private readonly places: number[] = [];
  private chunks = 0;

  constructor(ports: (Port | undefined)[]) {
    this.ports = ports;
  }

  viewsOf(kernel: Kernel): KernelViews {
    let views = this.views.get(kernel);
    if (!views) this.views.set(kernel, (views = new KernelViews(kernel)));
    return views;
  }

  /** Lists the chunks that a job's snapshot needs, and returns how many. */
  plan(block: Block, { probes }: Request, kind: QueryKind): number {
    this.chunks = 0;
    this.addChunks(block, kind, true);
    if (probes) this.addChunks(probes, kind, false);
    return this.chunks;
  }

  /** Opens the job just planned, in which the caller has claimed the parts up to `part`. Returns false if there is no memory for it. */
  open(block: Block, request: Request, kind: QueryKind, part: number, parts: number): boolean {
    const questions = kind === QueryKind.Each ? request.questions : undefined;
    const rows = block.statistic(Stat.QuestionsPerPart);
    const questionWords = questions ? parts * rows * Arg.QuestionEnd : 0;
    // When the numbers start again, no old claim or entry may be left to be mistaken for a new one.
    if (this.job === LAST_JOB) this.retire();
    if (!this.reserve(this.chunks, parts, questionWords, block.kernel)) return false;
    const { control, claims, questions: questionSpace } = this.board!;
    const { probes } = request;
    const job = (this.job = (this.job % LAST_JOB) + 1);
    control[Control.Chunks] = control[Control.IsComplete] = 0;
    control[Control.Kind] = kind;
    control[Control.Parts] = parts;
    control[Control.Arrays] = countArrays(kind, request);
    control[Control.Start] = block.address;
    control[Control.End] = block.allocation.end;
    control[Control.ProbesStart] = probes?.address ?? 0;
    control[Control.ProbesEnd] = probes?.allocation.end ?? 0;
    control[Control.Mask] = request.mask;
    control[Control.RowMask] = request.rowMask;
    for (let i = 0; i < parts; i++) claims[i] = job * OWNERS + (i <= part ? Owner.Caller : Owner.Nobody);

    // The helpers wake while the snapshot is taken.
    Atomics.store(control, Control.Job, job);
    Atomics.notify(control, Control.Job);
    this.takeSnapshot(this.viewsOf(block.kernel), this.viewsOf((probes ?? block).kernel));
    for (let i = part + 1; questions && i < parts; i++)
      questionSpace.set(questions.part(i, rows), i * rows * Arg.QuestionEnd);
    Atomics.store(control, Control.IsComplete, 1);
    return true;
  }

  close(): void {
    if (this.board) Atomics.store(this.board.control, Control.Job, CLOSED);
  }

  /** Sends the helpers back to their event loops. */
  retire(): void {
    const control = this.board?.control;
    this.board = undefined;
    this.trays = [];
    if (!control) return;
    Atomics.store(control, Control.Job, RETIRED);
    Atomics.notify(control, Control.Job);
  }

  private addChunks({ exports, address, kernel }: Block, kind: QueryKind, isSearched: boolean): void {
    exports.listRegions(address, kind, +isSearched);
    const regions = kernel.spillPage;
    // Regions come in order of their starts, and may overlap.
    for (let at = 1, place = 0; at < regions[0]; at += 2) {
      place = Math.max(place, Math.floor(regions[at] / (4 * CHUNK)));
      for (; 4 * CHUNK * place < regions[at + 1]; place++)
        this.places[this.chunks++] = isSearched ? place : ~place;
    }
  }

  private takeSnapshot(searched: KernelViews, probes: KernelViews): void {
    const { control, places, snapshot } = this.board!;
    for (let i = 0; i < this.chunks; i++) {
      const place = (places[i] = this.places[i]);
      snapshot.set(place < 0 ? probes.chunk(~place) : searched.chunk(place), i * CHUNK);
      Atomics.store(control, Control.Chunks, i + 1);
    }
  }

  private chooseSheets(): number {
    const { trays } = this;
    const sheets = this.board?.sizes.sheets ?? FIRST_SHEETS;
    const isReview = this.job % JOBS_PER_REVIEW === 0;
    let wanted = 0;
    for (let i = 0; i < trays.length; i++) {
      wanted = Math.max(wanted, trays[i].mostWanted[0]);
      if (isReview) trays[i].mostWanted[0] = 0;
    }
    if (wanted > sheets)
      return Math.max(Math.min(4 * sheets, Math.floor(MOST_SHEETS / trays.length)), sheets);
    return isReview && wanted <= FIRST_SHEETS ? FIRST_SHEETS : sheets;
  }

  private reserve(chunks: number, parts: number, questionWords: number, kernel: Kernel): boolean {
    const old = this.board?.sizes;
    const sheets = this.chooseSheets();
    const fits = old && chunks <= old.chunks && parts <= old.parts && questionWords <= old.questionWords;
    if (fits && sheets === old.sheets) return true;
    return this.replace({
      chunks: grown(chunks, old?.chunks),
      parts: grown(parts, old?.parts),
      questionWords: grown(questionWords, old?.questionWords),
      sheets,
      sheetWords: kernel.outWords.length,
    });
  }

  private replace(sizes: Sizes): boolean {
    this.retire();
    try {
      this.trays = this.ports.map(() => new Tray(sizes));
      const { buffer } = (this.board = new Board(sizes));
      this.ports.forEach((port, i) =>
        port?.postMessage([sizes, buffer, this.trays[i].buffer, Owner.FirstHelper + i]),
      );
      return true;
    } catch {
      this.retire();
      return false;
    }
  }
}
