// The self-join: the driver that finds every pair of an index's items within a distance, as tiles (see predicates/tile-loop.ts).
//
// The items of a grid's *main* level, the one that has the most, meet each other by runs of cells (structures/grid/runs.ts). All
// others ask in groups: one walk finds a group's halo, which is then the list of each of its quads. So they find the main level's
// items too. In a *whole* join, where each item meets all its neighbours, they are first linked to the main level's
// quads nearby, as *guests*.

import { I, LANES, M } from 'lanes';
import { Box } from '../base/box';
import { JOIN_PART, MAX_GROUP, QUAD, TILE_BATCH } from '../base/limits';
import { fillWords } from '../base/pointer';
import { Context } from '../context/context';
import { countParts, runJob } from '../context/jobs';
import { Keeping } from '../context/query';
import { BoundsInHalo } from '../predicates/halo';
import { itemLoop } from '../predicates/item-loop';
import { Links, linkRanges, openLinks } from '../predicates/links';
import { Near } from '../predicates/near';
import { flushRanges } from '../predicates/ranges';
import { JoinQuestion, Tiles, flushTiles, openTiles } from '../predicates/tile-loop';
import { NONE } from '../protocol';
import { List, MISS } from '../select/list';
import { Level } from '../structures/grid/grid';
import { joinByRuns, openRuns } from '../structures/grid/runs';
import { queueLevelAround } from '../structures/grid/walk';
import { beginHalo, forEachTreeGroup, listMembers, withRounding } from './groups';
import { Index } from './index';
import { walk } from './walk';

// Steps that a walk for a halo is worth. More are waste, which a tree would have spared.
const STEPS_PER_ASKER = 320;
const STEPS_PER_FOUND = 8;

@unmanaged
export class Join extends JoinQuestion {
  index: Index;
  main: Level;
  // Its slots.
  mainStart: i32;
  mainEnd: i32;
  /** Only for a whole join of an index that has items outside its main level. */
  guests: Links | null;
  /** If not null, an asker that does not touch this finds nothing. */
  reach: Box | null;

  /** Parts are cut from a grid's slots and then the tree's items, so as to cut the main level between quads. */
  @inline partStart(part: i32): i32 {
    return part * JOIN_PART - (-this.mainStart & (QUAD - 1));
  }

  @inline get hasOthers(): bool {
    return this.mainEnd - this.mainStart < this.index.grid.end + this.index.tree.size;
  }
}

/** For an index that is not a scan. The caller fills in the rest of the question. */
export function openJoin(ctx: Context, index: Index, distance: f32): Join {
  const join = ctx.scratch.create<Join>();
  const grid = index.grid;
  join.index = index;
  join.slots = index.slots;
  join.distance = distance;
  for (let level = index.firstLevel; level; level = level.next) {
    if (grid.slotsIn(level) <= join.mainEnd - join.mainStart) continue;
    join.main = level;
    join.mainStart = grid.starts[level.firstBucket];
    join.mainEnd = grid.starts[level.endBucket];
  }
  return join;
}

/** Makes a join whole. If it needs guests, they take up to `spare` words of the scratch, and `linkGuests` must be called. */
export function makeWhole(ctx: Context, join: Join, spare: i32): void {
  join.isWhole = true;
  if (join.main && join.hasOthers) join.guests = openLinks(ctx, join.mainEnd - join.mainStart, spare);
}

function linkGuest(ctx: Context, join: Join, guests: Links, slot: i32): void {
  if (!(join.slots.layers[slot] & join.mask) || guests.isFull) return;
  guests.guest = slot;
  ctx.begin(-1, NONE);
  join.slots.readBounds(slot, ctx.probeBounds);
  queueLevelAround(ctx, join.index.grid, join.main, ctx.probeBounds, withRounding(join.distance));
  flushRanges(ctx, join.slots);
}

export function linkGuests(ctx: Context, join: Join): void {
  const guests = join.guests;
  if (!guests) return;
  const tree = join.index.tree;
  guests.clear();
  guests.firstSlot = join.mainStart;
  ctx.subject = changetype<usize>(guests);
  ctx.useTest(linkRanges);
  ctx.keepBy(Keeping.List, MISS);
  for (let slot = 0; slot < join.mainStart; slot++) linkGuest(ctx, join, guests, slot);
  for (let slot = join.mainEnd; slot < join.index.grid.end; slot++) linkGuest(ctx, join, guests, slot);
  const spilled = ctx.candidates.ids;
  for (let i = 0, count = tree.listSlots(tree.root, spilled, 0); i < count; i++)
    linkGuest(ctx, join, guests, spilled[i]);
}

/** Of the listed slots from `first` on, keeps those in either of two ranges. */
function keepInRanges(list: List, first: i32, startA: i32, endA: i32, startB: i32, endB: i32): void {
  const slots = list.ids;
  const count = list.count;
  let kept = first;
  for (let i = first; i < count; i += LANES) {
    const slot = I.load(slots.at(i));
    const isInA = M.unless(I.less(slot, I.splat(endA)), I.less(slot, I.splat(startA)));
    const isInB = M.unless(I.less(slot, I.splat(endB)), I.less(slot, I.splat(startB)));
    const bits = M.bits(M.and(M.first(count - i), M.or(isInA, isInB)));
    I.pack(slots.at(kept), slot, I.packing(bits));
    kept += M.count(bits);
  }
  list.count = kept;
}

/** Lists as the candidates the slots from `start` to `end`, and then those others that they are to meet. */
function listHalo(ctx: Context, join: Join, start: i32, end: i32, askers: i32): void {
  const candidates = ctx.candidates;
  ctx.begin(join.mask, NONE);
  beginHalo(ctx, join.distance, itemLoop<BoundsInHalo>(join.slots), i32.MAX_VALUE);
  for (let slot = start; slot < end; slot += LANES) I.store(candidates.ids.at(slot - start), I.from(slot));
  candidates.count = end - start;
  walk<Near>(ctx, join.index);
  ctx.charge(STEPS_PER_FOUND * candidates.count + STEPS_PER_ASKER * askers);

  // A pair with one item in the main level is the other's to find. Any other pair is the earlier slot's.
  if (join.isWhole) keepInRanges(candidates, end - start, 0, start, end, i32.MAX_VALUE);
  else if (start >= join.mainStart && start < join.mainEnd)
    keepInRanges(candidates, end - start, 0, 0, end, join.mainEnd);
  else keepInRanges(candidates, end - start, join.mainStart, join.mainEnd, end, i32.MAX_VALUE);
  // Pad to a whole tile.
  fillWords(candidates.ids.from(candidates.count), start, QUAD);
}

/** Whether the askers in `ctx.probeBounds` lie too far apart to share a halo. With no cells, they never do. */
@inline function isScattered(ctx: Context, join: Join): bool {
  const reach = join.distance + 2 * ctx.itemBuffer.sizeOf(0) + join.index.grid.cellSize;
  return join.index.hasCells && ctx.probeBounds.widestSide(join.slots.dims) > 3 * reach;
}

/** Pairs the askers in up to MAX_GROUP slots with all that they are to meet. A GroupTask, whose subject is the tiles. */
function joinGroup(ctx: Context, subject: usize, start: i32, end: i32, _isLast: bool): void {
  const tiles = changetype<Tiles>(subject);
  const join = changetype<Join>(tiles.question);
  const members = ctx.candidates.keys;
  const size = listMembers(join.slots, start, end, join.askerMask, members);
  if (!size || !ctx.cost.isAffordable) return;
  start = members[0];
  end = members[size - 1] + 1;
  if (size == 1) join.slots.readBounds(start, ctx.probeBounds);
  else {
    ctx.itemBuffer.gather(0, join.slots, members, size);
    ctx.itemBuffer.measureBounds(0, size, ctx.probeBounds);
    if (isScattered(ctx, join)) {
      for (let slot = start; slot < end; slot++) joinGroup(ctx, subject, slot, slot + 1, true);
      return;
    }
  }

  const reach = join.reach;
  if (reach && !reach.touches(ctx.probeBounds, join.slots.dims)) return;
  listHalo(ctx, join, start, end, size);
  tiles.origin = start;
  for (let quad = start; quad < end; quad += QUAD) {
    const askers = join.askersIn(quad, end);
    const first = join.isWhole ? 0 : quad + 1 - start;
    const own = join.isWhole ? (quad - start) >> 2 : 0;
    if (askers) tiles.add(quad, askers, ctx.candidates.ids.from(first), ctx.candidates.count - first, own);
    if (tiles.count >= TILE_BATCH) flushTiles(ctx, tiles);
  }
  flushTiles(ctx, tiles);
}

/** Slots that follow each other in a grid often lie together too. */
function joinInGroups(ctx: Context, tiles: Tiles, from: i32, to: i32): void {
  for (let start = from; start < to; start += 2 * QUAD)
    joinGroup(ctx, changetype<usize>(tiles), start, min(start + 2 * QUAD, to), true);
}

function joinMain(ctx: Context, join: Join, tiles: Tiles, from: i32, to: i32): void {
  const guests = join.guests;
  const runs = openRuns(ctx, join.index.grid, join.main, tiles, longestList(join.index));
  runs.guests = guests;
  if ((guests && guests.isFull) || !joinByRuns(ctx, runs, from, to)) joinInGroups(ctx, tiles, from, to);
  ctx.scratch.free(runs);
}

/** The most slots that one quad can list. */
@inline function longestList(index: Index): i32 {
  return index.grid.end + index.tree.size + MAX_GROUP;
}

/** The words of scratch that a part takes, besides a few: a list and its tiles. */
export function joinScratch(index: Index): i32 {
  return longestList(index) + (longestList(index) >> 1);
}

function joinPart(ctx: Context, join: Join, part: i32): void {
  const index = join.index;
  const from = max(join.partStart(part), 0);
  const to = join.partStart(part + 1);
  const tiles = openTiles(ctx, join, longestList(index));
  joinInGroups(ctx, tiles, from, min(to, join.mainStart));
  if (from < join.mainEnd && to > join.mainStart)
    joinMain(ctx, join, tiles, max(from, join.mainStart), min(to, join.mainEnd));
  joinInGroups(ctx, tiles, max(from, join.mainEnd), min(to, index.grid.end));
  forEachTreeGroup(ctx, index, from, to, 0, joinGroup, changetype<usize>(tiles));
  ctx.scratch.free(tiles);
}

export function runJoin(ctx: Context, join: Join): void {
  const index = join.index;
  runJob<Join>(ctx, joinPart, join, countParts(index.grid.end + index.tree.size + QUAD, JOIN_PART));
}
