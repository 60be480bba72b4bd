// The inner loop of a self-join.
//
// A *tile* is 16 pairs: a quad of consecutive slots, the *askers*, against four slots from a list. One quad's list is only a few
// tiles long, and a loop over each would be mispredicted every time. So the tiles of many are listed, and flat loops take them
// all: one here that tests the pairs, and then the join's consumer.

import { F, I, Ints, LANES, M } from 'lanes';
import { QUAD, TILE_BATCH } from '../base/limits';
import { squaredLimit } from '../base/numbers';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { Context } from '../context/context';
import { specialise } from '../shapes/shapes';
import { lacks } from '../store/layers';
import { Slots } from '../store/slots';

/** A tile has a bit for each pair: bit `4 * j + i` for listed slot `j` and asker `i`. */
export const ALL_PAIRS = 0xffff;

/** For each set of the listed slots, the pairs that they are in. */
// prettier-ignore
const PAIRS_OF_LISTED = memory.data<u16>([
  0x0000, 0x000f, 0x00f0, 0x00ff, 0x0f00, 0x0f0f, 0x0ff0, 0x0fff,
  0xf000, 0xf00f, 0xf0f0, 0xf0ff, 0xff00, 0xff0f, 0xfff0, 0xffff,
]);

/** What a self-join asks. Its parts share this. */
@unmanaged
export class JoinQuestion {
  slots: Slots;
  distance: f32;
  /** The layers of the items that ask; 0 if every item does, even one on no layer. */
  askerMask: i32;
  // What they find is in both of these.
  mask: i32;
  secondMask: i32;
  /** Whether each asker meets all its neighbours, in tiles that follow each other. Otherwise a pair arises only once. */
  isWhole: bool;
  /** Takes tiles that have been tested. */
  consume: (ctx: Context, consumer: usize, tiles: Tiles) => void;
  consumer: usize;

  /** A bit for each of a quad's slots that is before `end` and asks. */
  @inline askersIn(quad: i32, end: i32): i32 {
    const leastId = I.splat(i32(this.askerMask != 0) * i32.MAX_VALUE);
    let others = 0;
    for (let lane = 0; lane < QUAD; lane += LANES) {
      // With no mask, all lack it, and only tombstones have ids that are too low.
      const isOff = lacks(I.load(this.slots.layers.at(quad + lane)), I.splat(this.askerMask));
      others |= M.bits(M.and(isOff, I.less(I.load(this.slots.ids.at(quad + lane)), leastId))) << lane;
    }
    return ~others & ((1 << min(end - quad, QUAD)) - 1);
  }
}

/** One part's list of tiles. */
@unmanaged
export class Tiles {
  question: JoinQuestion;
  count: i32;
  origin: i32;
  /** For each tile: the pairs that are left, and above those its askers' first slot, counted from `origin`. */
  heads: Words;
  /** For each tile, the address of its four listed slots. */
  lists: Words;

  @inline quadOf(head: i32): i32 {
    return this.origin + (head >>> 16);
  }

  /**
   * Adds tiles that pair some of a quad's slots with `length` listed ones. The list must go on to a whole tile with any valid
   * slots. The quad's own slots are listed in tile `own`; or if a pair arises only once, all but its first are.
   */
  @inline add(quad: i32, askers: i32, list: Words, length: i32, own: i32): void {
    const heads = this.heads.from(this.count);
    const lists = this.lists.from(this.count);
    const count = (length + QUAD - 1) >> 2;
    const head = I.splat(((quad - this.origin) << 16) | (askers * 0x1111));
    let addresses = I.add(I.splat(<i32>list.at(0)), I.shiftLeft(I.from(0), 4));
    const step = I.splat(16 * LANES);
    const toLists = lists.at(0) - heads.at(0);
    let at = heads.at(0);
    // Few quads have more than one turn's worth, so the loop is predicted.
    do {
      I.store(at, head);
      I.store(at + 4 * LANES, head);
      I.store(at + toLists, addresses);
      I.store(at + toLists + 4 * LANES, (addresses = I.add(addresses, step)));
      addresses = I.add(addresses, step);
    } while ((at += 8 * LANES) < heads.at(count));
    if (!count) return;
    // 0x8421 is each item with itself, and 0x08ce each asker with an earlier slot of its quad.
    heads[own] &= this.question.isWhole ? ~0x8421 : ~0x08ce;
    heads[count - 1] &= ~ALL_PAIRS | (ALL_PAIRS >> (4 * (-length & 3)));
    this.count += count;
  }
}

/** For lists of up to `longest` slots. The caller frees it. */
export function openTiles(ctx: Context, question: JoinQuestion, longest: i32): Tiles {
  const tiles = ctx.scratch.create<Tiles>();
  tiles.question = question;
  tiles.heads = ctx.scratch.allocate(TILE_BATCH + (longest >> 2));
  tiles.lists = ctx.scratch.allocate(TILE_BATCH + (longest >> 2));
  return tiles;
}

@inline function hiddenPairs(layers: usize, list: usize, mask: Ints, secondMask: Ints): i32 {
  let hidden = 0;
  for (let lane = 0; lane < QUAD; lane += LANES) {
    const listed = I.lookUp(layers, list + 4 * lane);
    hidden |= M.bits(M.or(lacks(listed, mask), lacks(listed, secondMask))) << lane;
  }
  return load<u16>(PAIRS_OF_LISTED + 2 * hidden);
}

/**
 * Clears the pairs that are too far apart or hidden. No store here has an address that depends on a test, since a processor may
 * hold back every later load until it knows that.
 */
@inline function testTiles<D, S>(tiles: Tiles): void {
  const question = tiles.question;
  const slots = question.slots;
  const pitch = slots.pitch;
  const base = slots.base;
  const quads = slots.at(tiles.origin);
  const distance = F.splat(question.distance);
  const squared = F.splat(squaredLimit(question.distance));
  const mayHide = !slots.showsAll(question.mask) || !slots.showsAll(question.secondMask);
  const shape = tag<S>();
  const toLists = tiles.lists.at(0) - tiles.heads.at(0);
  const end = tiles.heads.at(tiles.count);
  let tile = tiles.heads.at(0);
  do {
    const head = load<i32>(tile);
    const list = load<Words>(tile + toLists);
    const askers = quads + 4 * (head >>> 16);
    let pairs = 0;
    if (LANES == QUAD) {
      pairs = M.bitsOfFour(
        shape.isWithin<D>(askers, pitch, base + 4 * list[0], pitch, distance, squared),
        shape.isWithin<D>(askers, pitch, base + 4 * list[1], pitch, distance, squared),
        shape.isWithin<D>(askers, pitch, base + 4 * list[2], pitch, distance, squared),
        shape.isWithin<D>(askers, pitch, base + 4 * list[3], pitch, distance, squared),
      );
    } else {
      for (let bit = 0; bit < QUAD * QUAD; bit += 2) {
        const asker = askers + 4 * (bit & (QUAD - 1));
        const other = base + 4 * list[bit >> 2];
        const even = M.bits(shape.isWithin<D>(asker, pitch, other, pitch, distance, squared));
        pairs |= (even | (M.bits(shape.isWithin<D>(asker + 4, pitch, other, pitch, distance, squared)) << 1)) << bit;
      }
    }
    pairs &= head;
    if (mayHide)
      pairs &= ~hiddenPairs(slots.layers.at(0), list.at(0), I.splat(question.mask), I.splat(question.secondMask));
    store<i32>(tile, (head & ~ALL_PAIRS) | pairs);
  } while ((tile += 4) < end);
}

function dropEmptyTiles(tiles: Tiles): void {
  const heads = tiles.heads;
  const lists = tiles.lists;
  const count = tiles.count;
  let kept = 0;
  let tile = 0;
  I.store(heads.at(count), I.splat(0));
  do {
    const head = I.load(heads.at(tile));
    const list = I.load(lists.at(tile));
    const filled = M.bits(I.less(I.splat(0), I.and(head, I.splat(ALL_PAIRS))));
    I.pack(heads.at(kept), head, I.packing(filled));
    I.pack(lists.at(kept), list, I.packing(filled));
    kept += M.count(filled);
  } while ((tile += LANES) < count);
  tiles.count = kept;
}

type TileTest = (tiles: Tiles) => void;

@unmanaged
class TileLoop {
  @inline compile<D, S>(): TileTest {
    return (tiles: Tiles): void => testTiles<D, S>(tiles);
  }
}

/** Tests the tiles, gives the consumer those that have any pair, and empties the list. */
export function flushTiles(ctx: Context, tiles: Tiles): void {
  const question = tiles.question;
  if (!tiles.count) return;
  ctx.cost.tested += <f64>(QUAD * QUAD * tiles.count);
  specialise<TileLoop, TileTest>(question.slots)(tiles);
  dropEmptyTiles(tiles);
  if (tiles.count && ctx.cost.isAffordable) question.consume(ctx, question.consumer, tiles);
  tiles.count = 0;
}
