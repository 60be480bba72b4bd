import { BOX_BYTES, Block } from '../memory/box';
import { query } from '../query/query';
import { greater, lesser, root, unitBall } from '../shape/numbers';
import { Grid, Level } from './grid';
import { blockAround } from './walk';

/** Counting stops being cheap beyond this many cells each way. */
@inline function widest(grid: Grid): i32 {
  return grid.dims == 2 ? 24 : 5;
}

const FEWEST = 4;

const block = changetype<Block>(memory.data(BOX_BYTES + 4, 8));

/** Counts the slots in the cells within `distance` of the probe, and scales that to a radius for `wanted` items. */
function scaleFrom(grid: Grid, level: Level, distance: f32, wanted: f32): f32 {
  if (!blockAround(grid, level, query.probe, distance, block)) return 2 * grid.coarsest.cellSize;
  // A large probe, or float32's coarse steps far from the origin, can make the block wider than was asked.
  for (let axis = 0; axis < grid.dims; axis++)
    block.hi[axis] = min(block.hi[axis], block.lo[axis] + 2 * widest(grid) + 1);
  const length = block.side(0) + 1;
  let count = 0;
  for (let z = block.lo[2]; z <= block.hi[2]; z++) {
    for (let y = block.lo[1]; y <= block.hi[1]; y++) {
      const first = level.bucket(block.lo[0], y, z);
      count += grid.starts[min(first + length, level.endBucket)] - grid.starts[first];
    }
  }
  // A finer level is empty wherever the items are not crowded, which says nothing of the coarser ones.
  if (!count && level != grid.coarsest) return Infinity;
  const cells = <f32>(length * (block.side(1) + 1) * (block.side(2) + 1));
  return level.cellSize * root((wanted * cells) / ((<f32>count + 0.5) * unitBall(grid.dims)), grid.dims);
}

/** A radius around the probe that may hold `wanted` of the grid's `size` items, from the counts of the cells there. */
export function guessInGrid(grid: Grid, size: i32, wanted: i32): f32 {
  if (!size) return Infinity;
  const slotsWanted = (<f32>wanted * <f32>grid.end) / <f32>size;
  let radius: f32 = Infinity;
  for (let level = grid.coarsest; level; level = level.next) {
    // For the very nearest among even cells, counting would cost more than a poor guess does.
    let guess: f32 =
      wanted <= FEWEST && !grid.isHashed ? 0.7 * level.cellSize : scaleFrom(grid, level, level.cellSize, slotsWanted);
    if (guess > 3 * level.cellSize && guess < Infinity)
      guess = scaleFrom(grid, level, lesser(0.75 * guess, <f32>widest(grid) * level.cellSize), slotsWanted);
    radius = lesser(radius, guess);
  }
  let outside: f32 = 0;
  for (let axis = 0; axis < grid.dims; axis++) {
    outside = greater(
      outside,
      greater(grid.extent.lo[axis] - query.point[axis], query.point[axis] - grid.extent.hi[axis]),
    );
  }
  return radius + outside;
}
