// The broad phase for a batch of short sweeps: which items lie near each one's path.
//
// A sweep's cells give a few ranges of a few slots, and most of those items are misses. So the ranges of many sweeps are cut
// into *tiles* of one vector each, and one flat loop tests them all.

import { I, M } from 'lanes';
import { Words } from '../base/pointer';
import { tag } from '../base/tags';
import { RAY_BYTES, Ray } from '../shapes/ray';
import { specialise } from '../shapes/shapes';
import { Columns } from '../store/columns';

/** One sweep of a batch. Its ray follows. */
@unmanaged
export class Path {
  /** Where its items end in the list of those that are near, or 0 if it has no tiles. */
  nearEnd: i32;
  /** What a walk of its cells would have cost. */
  tested: i32;
  cellSteps: i32;

  @inline get ray(): Ray {
    return changetype<Ray>(changetype<usize>(this) + RAY);
  }
}

const RAY = (<i32>offsetof<Path>() + 15) & -16;
export const PATH_BYTES = RAY + RAY_BYTES;

@unmanaged
export class PathTile {
  slot: i32;
  /** The end of the range that it was cut from. */
  end: i32;
  path: Path;
  /** A bit for each lane that has passed the test. */
  passed: i32;

  @inline from(count: i32): PathTile {
    return changetype<PathTile>(changetype<usize>(this) + count * offsetof<PathTile>());
  }
}

@inline function testTiles<D, S>(columns: Columns, tile: PathTile, end: PathTile): void {
  const pitch = columns.pitch;
  const base = columns.base;
  do {
    const slot = tile.slot;
    const isNear = tag<S>().nearsRay<D>(base + 4 * slot, pitch, tile.path.ray);
    tile.passed = M.bits(M.and(isNear, I.less(I.from(slot), I.splat(tile.end))));
  } while ((tile = tile.from(1)) != end);
}

type TileTest = (columns: Columns, tiles: PathTile, end: PathTile) => void;

@unmanaged
class TileLoop {
  @inline compile<D, S>(): TileTest {
    return (columns: Columns, tiles: PathTile, end: PathTile): void => testTiles<D, S>(columns, tiles, end);
  }
}

/** Lists in `near` the slots of some tiles that their paths may hit, in order. */
@inline export function listNearPaths(columns: Columns, tiles: PathTile, end: PathTile, near: Words): void {
  specialise<TileLoop, TileTest>(columns)(columns, tiles, end);
  let count = 0;
  let tile = tiles;
  do {
    const passed = tile.passed;
    I.pack(near.at(count), I.from(tile.slot), I.packing(passed));
    tile.path.nearEnd = count += M.count(passed);
  } while ((tile = tile.from(1)) != end);
}
