// Queries keep an account of the work that a better structure would have spared them, and once that
// would pay for one, it is built. Voids, rare layers, tiny cells and long churn all show up here.

import { Structure } from '../protocol';
import { query } from '../query/query';
import { found } from '../select/list';
import { GRID_BAN } from './auto';
import { abandonGrid, rebuild } from './build';
import { World } from './world';

/**
 * A grid is abandoned after wasting this many passes over all the items. `auto`, which was asked for
 * no grid, is quicker to.
 */
const PATIENCE = 48;
const AUTO_PATIENCE = 12;

/** A structure that many changes have left untidy is rebuilt after queries on it have made this many passes. */
const PASSES_PER_TIDYING = 12;

/** Charges a grid for the work of the query just run, less a fair `allowance`. */
@inline function chargeGrid(world: World, allowance: i32): void {
  if (world.firstLevel) world.grid.waste = max(world.grid.waste + query.tested + query.steps - allowance, 0);
}

/** After a single query. */
@inline export function charge(world: World): void {
  const size = world.items.size;
  world.tested = query.tested;
  chargeGrid(world, world.asked == Structure.Auto ? 4 * found.count + 256 : 16 * found.count + (size >> 4) + 1024);
  if (world.changes > (size >> 3) + 64 && !world.isScan) world.untidyWork += query.tested + 32;
}

/** After one part of a whole-world query. */
export function chargePart(world: World, allowance: i32): void {
  world.noteTested(query.tested);
  chargeGrid(world, allowance);
}

/** Abandons a grid that has wasted too much, and says so: the slots have then moved, and scratch is spoiled. */
export function auditGrid(world: World): bool {
  const isAuto = world.asked == Structure.Auto;
  if (!world.firstLevel || world.grid.waste <= (isAuto ? AUTO_PATIENCE : PATIENCE) * world.items.size) return false;
  if (isAuto) world.gridBan = GRID_BAN;
  abandonGrid(world);
  return true;
}

/** Before a single query. */
export function audit(world: World): void {
  if (!auditGrid(world) && !world.isScan && world.untidyWork > PASSES_PER_TIDYING * world.items.size + 4096)
    rebuild(world);
}
