// The broad phase for a batch of short sweeps: which items lie near each one's path.
//
// A sweep's cells give a few ranges of a few slots, and most of those items are misses. So the ranges of many sweeps are cut
// into *tiles* of one vector each, and one flat loop tests the balls around their items.

import { F, I, M } from 'lanes';
import { SLACK } from '../base/numbers';
import { Words } from '../base/pointer';
import { D2, D3, is3D } from '../base/tags';
import { fieldOf } from '../shapes/fields';
import { RAY_BYTES, Ray } from '../shapes/ray';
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

function testTiles<D>(columns: Columns, tile: PathTile, end: PathTile): void {
  const pitch = columns.pitch;
  const base = columns.base;
  // One loop serves every shape: a sphere's radius is read for each axis, and a point's sizes are scaled to nothing.
  const toSizes = columns.isSolid ? columns.dims * pitch : 0;
  const sizePitch = columns.fields > columns.dims + 1 ? pitch : 0;
  const radiusPerSize = F.splat(sqrt(<f32>(columns.fields - columns.dims)) * (1 + SLACK));
  do {
    const slot = tile.slot;
    const at = base + 4 * slot;
    let size = F.max(fieldOf(at + toSizes, sizePitch, 0), fieldOf(at + toSizes, sizePitch, 1));
    if (is3D<D>()) size = F.max(size, fieldOf(at + toSizes, sizePitch, 2));
    const isNear = tile.path.ray.nearsBalls<D>(at, pitch, F.mul(size, radiusPerSize));
    const isInRange = I.less(I.from(slot), I.splat(tile.end));
    tile.passed = M.bits(M.and(isNear, isInRange));
  } while ((tile = tile.from(1)) != end);
}

/** Lists in `near` the slots of some tiles that their paths may hit, in order. */
@inline export function listNearPaths(columns: Columns, tiles: PathTile, end: PathTile, near: Words): void {
  if (columns.dims == 2) testTiles<D2>(columns, tiles, end);
  else testTiles<D3>(columns, tiles, end);
  let count = 0;
  let tile = tiles;
  do {
    const passed = tile.passed;
    I.pack(near.at(count), I.from(tile.slot), I.packing(passed));
    tile.path.nearEnd = count += M.count(passed);
  } while ((tile = tile.from(1)) != end);
}
