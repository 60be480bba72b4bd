// Re-reading all the items, by whichever of moving, refitting and rebuilding a sample says is cheapest.

import { firstFaultOfAll } from '../memory/check';
import { NONE } from '../protocol';
import { scatter } from '../shape/numbers';
import { Kind, Link } from '../tree/node';
import { countDecayed, refit } from '../tree/refit';
import { mayStay } from '../tree/route';
import { payForUpdate } from './auto';
import { loadItems, locate } from './build';
import { replace } from './change';
import { World } from './world';

const SAMPLE = 64;

// Rough costs in nanoseconds an item. Only their ratios matter.
const COMPARE: f32 = 3;
const MOVE: f32 = 50;
const REHOME: f32 = 350;
const REFIT: f32 = 40;
const SORTING_BUILD: f32 = 15;
const SELECTING_BUILD: f32 = 55;

/** Shares of the items. */
@unmanaged
class Motion {
  changed: f32;
  /** Changed enough to leave their leaf or cell. */
  strayed: f32;
  /** The share that one sample stands for. */
  weight: f32;
}

const motion = changetype<Motion>(memory.data(offsetof<Motion>(), 8));

/** Notes how the item in a slot differs from the caller's arrays. `leaf` is null for one in a grid. */
function observe(world: World, slot: i32, leaf: Link | null): void {
  const slots = world.slots;
  if (slots.ids[slot] < 0 || slots.isCurrent(world.items, slot)) return;
  motion.changed += motion.weight;
  slots.take(world.items, slots.ids[slot]);
  if (leaf && !mayStay(world.tree, leaf, slots.hand)) motion.strayed += motion.weight;
}

function sampleMotion(world: World): void {
  const gridEnd = world.grid.end;
  const places = gridEnd + world.tree.size;
  const sampled = min(places, SAMPLE);
  motion.weight = <f32>places / (<f32>sampled * <f32>world.items.size);
  motion.changed = motion.strayed = 0;
  for (let i = 0; i < sampled; i++) {
    let rank = (sampled == places ? i : scatter(i, places)) - gridEnd;
    if (rank < 0) {
      observe(world, gridEnd + rank, null);
      continue;
    }
    let link = world.tree.root;
    while (!link.isLeaf) {
      let lane = 0;
      for (; rank >= link.child.link(lane).count; lane++) rank -= link.child.link(lane).count;
      link = link.child.link(lane);
    }
    observe(world, link.start + rank, link);
  }
}

function moveChanged(world: World): void {
  const items = world.items;
  const slots = world.slots;
  for (let id = 0; id < items.span; id++) {
    if (!items.has(id)) continue;
    if (!slots.located) locate(world);
    if (slots.isCurrent(items, slots.slotOf[id])) continue;
    slots.take(items, id);
    replace(world, id);
  }
}

function refitTree(world: World): void {
  const tree = world.tree;
  // Builds leave the second half of the bench alone.
  const strays = world.scratch.quarter(2);
  for (let i = 0, count = refit(tree, world.items, tree.root, strays, 0); i < count; i++) {
    world.slots.take(world.items, strays[i]);
    replace(world, strays[i]);
  }
  if (tree.kind == Kind.Bvh && 3 * countDecayed(tree, tree.root) > tree.size) loadItems(world, true);
}

/** Returns the lowest id with bad numbers, having changed nothing, or NONE. */
export function refresh(world: World): i32 {
  const items = world.items;
  items.trim();
  const fault = firstFaultOfAll(items, items.present, items.span);
  if (fault != NONE) return fault;
  world.isCounted = false;
  if (world.isScan) {
    payForUpdate(world, 1);
    return NONE;
  }

  sampleMotion(world);
  const tree = world.tree;
  const building = world.isGrid || tree.halvesSpace ? SORTING_BUILD : SELECTING_BUILD;
  const moving =
    COMPARE + (world.isGrid || tree.kind == Kind.Bvh ? 2 * MOVE : MOVE) * motion.changed + REHOME * motion.strayed;
  const refitting = world.isGrid ? <f32>Infinity : REFIT + (tree.kind == Kind.Bvh ? building : REHOME) * motion.strayed;
  const least = min(building, min(moving, refitting));
  payForUpdate(world, least / building);
  if (world.isScan) return NONE;

  if (least == moving) moveChanged(world);
  else if (least == refitting) refitTree(world);
  else loadItems(world, true);
  return NONE;
}
