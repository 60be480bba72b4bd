// The inner loops of a grid's join. They take their mask and distance from `query`, and fill the pair buffer.
//
// A *tile* is the 16 pairs between two quads of consecutive slots. The ranges that a grid gives are a quad or two long, and
// a loop over each would be mispredicted every time. So tiles are listed, and two flat loops take the whole list: one
// tests the pairs, and the other writes out those that passed.

import { F, I, Ints, LANES, M } from 'lanes';
import { QUAD } from '../base/limits';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { specialise } from '../shapes/shapes';
import { Columns, LAYERS } from '../store/columns';
import { lacks } from '../store/layers';
import { lowestBit } from '../store/sparse-set';
import { candidates, isPartGoing, pairBuffer, query, scratch } from '../workspace/workspace';
import { appendPairs } from './pair-loop';

/** A tile has a bit for each pair: bit `4 * i + j` for slot `i` of its first quad and slot `j` of its second. */
export const ALL_PAIRS = 0xffff;

/** Times a bit for each slot of the second quad, this gives the pairs that those slots are in. */
export const EACH_FIRST = 0x1111;

// The list is in the candidates' arrays, which a join has no other use for.

/** For each tile: the pairs that are left, and above those its first quad's slot, counted from an origin. */
@inline export function tileHeads(): Words {
  return candidates.keys;
}

/** For each tile, its second quad's slot. */
@inline export function tileSeconds(): Words {
  return candidates.ids;
}

/** Clears the pairs that are too far apart or hidden, drops the tiles that have none left, and returns how many remain. */
export type TileTest = (columns: Columns, origin: i32, count: i32) => i32;

/** A bit for each of a quad of slots that is not in the mask. A tombstone has no layers, so it is one. */
@inline export function hiddenInQuad(layers: usize, mask: Ints): i32 {
  let hidden = 0;
  let lane = 0;
  do hidden |= M.bits(lacks(I.load(layers + 4 * lane), mask)) << lane;
  while (LANES < QUAD && (lane += LANES) < QUAD);
  return hidden;
}

@inline function testTiles<D, S>(columns: Columns, origin: i32, count: i32): i32 {
  const pitch = columns.pitch;
  const base = columns.base;
  const firsts = columns.at(origin);
  const distance = F.splat(query.distance);
  const squared = F.splat(query.squaredDistance);
  const mask = I.splat(query.mask);
  const mayHide = !columns.showsAll(query.mask);
  const shape = tag<S>();
  const toSeconds = tileSeconds().at(0) - tileHeads().at(0);
  const end = tileHeads().at(count);
  let tile = tileHeads().at(0);
  let kept = tile;
  do {
    const head = load<i32>(tile);
    const slot = load<i32>(tile + toSeconds);
    const first = firsts + 4 * (head >>> 16);
    const second = base + 4 * slot;
    let pairs = 0;
    if (LANES == QUAD) {
      pairs = M.bitsOfFour(
        shape.isWithin<D>(second, pitch, first, pitch, distance, squared),
        shape.isWithin<D>(second, pitch, first + 4, pitch, distance, squared),
        shape.isWithin<D>(second, pitch, first + 8, pitch, distance, squared),
        shape.isWithin<D>(second, pitch, first + 12, pitch, distance, squared),
      );
    } else {
      for (let bit = 0; bit < QUAD * QUAD; bit += 2) {
        const item = first + (bit & -QUAD);
        const other = second + 4 * (bit & (QUAD - 1));
        const even = M.bits(shape.isWithin<D>(other, pitch, item, pitch, distance, squared));
        pairs |= (even | (M.bits(shape.isWithin<D>(other + 4, pitch, item, pitch, distance, squared)) << 1)) << bit;
      }
    }
    pairs &= head;
    if (mayHide) pairs &= ~(EACH_FIRST * hiddenInQuad(second + LAYERS * pitch, mask));
    store<i32>(kept, (head & ~ALL_PAIRS) | pairs);
    store<i32>(kept + toSeconds, slot);
    kept += 4 * i32(pairs != 0);
  } while ((tile += 4) < end);
  return (<i32>(kept - tileHeads().at(0))) >> 2;
}

@inline function compileTest<D, S>(): TileTest {
  return (columns: Columns, origin: i32, count: i32): i32 => testTiles<D, S>(columns, origin, count);
}

@unmanaged
class TileLoop {
  @inline compile<D, S>(): TileTest {
    return compileTest<D, S>();
  }
}

/** Moves the pairs of the tiles from `tile` to `end` to the pair buffer. */
function takePairs(origin: i32, tile: usize, end: usize): void {
  const names = pairBuffer.names;
  const firsts = names.from(origin);
  const toSlots = tileSeconds().at(0) - tileHeads().at(0);
  const toSeconds = pairBuffer.seconds.at(0) - pairBuffer.firsts.at(0);
  let out = pairBuffer.firsts.at(pairBuffer.count);
  do {
    const head = load<i32>(tile);
    const items = firsts.from(head >>> 16);
    const others = names.from(load<i32>(tile + toSlots));
    if (LANES == QUAD) {
      const partners = I.load(others.at(0));
      out = appendPairs(out, toSeconds, I.splatAt(items.at(0)), partners, head & 15);
      out = appendPairs(out, toSeconds, I.splatAt(items.at(1)), partners, (head >> 4) & 15);
      out = appendPairs(out, toSeconds, I.splatAt(items.at(2)), partners, (head >> 8) & 15);
      out = appendPairs(out, toSeconds, I.splatAt(items.at(3)), partners, (head >> 12) & 15);
      continue;
    }
    for (let pairs = head & ALL_PAIRS; pairs; pairs &= pairs - 1) {
      const bit = lowestBit(pairs);
      out = appendPairs(out, toSeconds, I.splatAt(items.at(bit >> 2)), I.load(others.at(bit & 3)), 1);
    }
  } while ((tile += 4) < end);
  pairBuffer.count = (<i32>(out - pairBuffer.firsts.at(0))) >> 2;
}

/** Passes on the pairs of the first `count` tiles that are near enough, flushing the pair buffer as it fills. */
export function pairTiles(columns: Columns, origin: i32, count: i32): void {
  if (!count) return;
  query.tested = min(query.tested + QUAD * QUAD * count, 1 << 28);
  count = specialise<TileLoop, TileTest>(columns)(columns, origin, count);
  const most = scratch.length / (QUAD * QUAD);
  for (let done = 0; done < count && isPartGoing(); done += most) {
    takePairs(origin, tileHeads().at(done), tileHeads().at(min(done + most, count)));
    pairBuffer.flushIfFull();
  }
}
