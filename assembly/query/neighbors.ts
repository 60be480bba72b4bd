// `neighbors`: a halo wide enough for most of a group's items is staged once, and each picks its nearest
// from there. The density seen in one halo sets the width of the next. An item that comes up short asks alone.

import { STAGE } from '../limits';
import { intArgs, realArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { Arg, NONE } from '../protocol';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { lesser, root, toBits, unitBall } from '../shape/numbers';
import { auditGrid, chargePart } from '../world/audit';
import { Demand, anticipate } from '../world/auto';
import { guessRadius } from '../world/walk';
import { World } from '../world/world';
import { findHalo, forEachLeaf, forEachStrip, stage, stageGroup } from './groups';
import { chooseMask, hasTwoMasks, isMasked } from './masks';
import { Near, fieldsFromSlot, prepareProbe, probeFromSlot } from './near';
import { aimFor, findNearest } from './nearest';
import { Collector, RangeTest, query } from './query';
import { rangeTest } from './range';
import { Halo } from './region';

/** Tries at a halo's width. */
const TRIES = 3;

/** A halo is not found again unless its width is off by more than this. */
const TOLERANCE: f32 = 1.12;

@unmanaged
class Crowd {
  haloTest: RangeTest;
  nearTest: RangeTest;
  k: i32;
  mask: i32;
  /** Expected to hold a few more than k around the next group's items; 0 if unknown. */
  radius: f32;
  /** How far the staged halo is complete. */
  reach: f32;
}

const crowd = changetype<Crowd>(memory.data(offsetof<Crowd>(), 8));

function beginRow(id: i32): void {
  query.begin(crowd.mask, id);
  if (hasTwoMasks()) query.veto = isMasked;
}

function answerAlone(world: World, slot: i32): void {
  const id = world.slots.ids[slot];
  probeFromSlot(world.slots, slot);
  beginRow(id);
  query.use(crowd.nearTest);
  findNearest(world, crowd.k, intArgs[Arg.Distance], true);
  chargePart(world, 16 * found.count + 512);
  outbox.postRow(id, found);
}

/** The radius that would meet the aim at the density of the halo just found. */
function radiusFromHalo(dims: i32): f32 {
  const region = query.region;
  const side = region.widestSide(dims);
  let share = <f32>aimFor(crowd.k) / ((<f32>found.count + 0.5) * unitBall(dims));
  for (let axis = 0; axis < dims; axis++) share *= region.side(axis) / side;
  return side * root(share, dims);
}

/** Stages a halo after the group's `size` items, and returns how many are in it: 0 if none will do. */
function stageHalo(world: World, size: i32): i32 {
  const slots = world.slots;
  const limit = realArgs[Arg.Distance];
  const room = STAGE - size;
  const aim = aimFor(crowd.k);
  if (aim > room >> 2) {
    if (limit == Infinity) return 0;
    crowd.radius = limit;
  } else if (crowd.radius == 0) {
    probeFromSlot(slots, slots.stage);
    beginRow(NONE);
    guessRadius(world, aim);
    crowd.radius = query.hint;
  }

  for (let tries = aim > room >> 2 ? 1 : TRIES; tries > 0 && crowd.radius > 0; tries--) {
    const reach = lesser(crowd.radius, limit);
    beginRow(NONE);
    findHalo(world, size, reach, crowd.haloTest, room);
    chargePart(world, STAGE + 128 * size);
    if (found.count >= room) {
      crowd.radius = reach / 3;
      continue;
    }
    crowd.radius = radiusFromHalo(slots.dims);
    if (reach < limit && crowd.radius > reach * TOLERANCE) continue;
    crowd.reach = reach == limit ? reach : lesser(reach, crowd.radius);
    stage(slots, size, found.keys, found.count);
    return found.count;
  }
  crowd.radius = 0;
  return 0;
}

function answerGroup(world: World, start: i32, end: i32): bool {
  const slots = world.slots;
  const size = stageGroup(slots, start, end, intArgs[Arg.RowMask], !intArgs[Arg.HasBetween]);
  if (!size) return true;
  const halo = slots.stage + size;
  const haloEnd = halo + stageHalo(world, size);
  const bound = toBits(crowd.reach);
  const test = crowd.nearTest;
  const k = crowd.k;

  query.hint = 0;
  for (let slot = slots.stage; slot < halo && outbox.wanted; slot++) {
    if (haloEnd == halo) {
      answerAlone(world, slot);
      continue;
    }
    const id = slots.ids[slot];
    fieldsFromSlot(slots, slot);
    beginRow(id);
    query.collect(Collector.List, bound);
    found.count = 0;
    test(slots, halo, haloEnd);
    world.noteTested(query.tested);
    if (found.count < k && bound < intArgs[Arg.Distance]) {
      query.hint = 1.5 * crowd.reach;
      answerAlone(world, slot);
    } else {
      sort(found, k, true, world.scratch);
      if (query.solid) found.revealDistances();
      outbox.postRow(id, found);
    }
  }
  return outbox.wanted && !auditGrid(world);
}

/** A scan has no groups. */
function answerEachAlone(world: World): void {
  const items = world.items;
  for (let id = 0; id < items.span && outbox.wanted; id++) {
    const isAsking = items.has(id) && (!intArgs[Arg.HasBetween] || (items.layers[id] & intArgs[Arg.RowMask]) != 0);
    query.hint = 0;
    if (isAsking && world.slots.take(items, id)) answerAlone(world, world.slots.hand);
  }
}

/**
 * Posts a row for each item that asks. Returns false if what was posted must be thrown away and the
 * call made again.
 */
export function postNeighbors(world: World): bool {
  anticipate(world, <f32>world.items.size, Demand.Crowd);
  world.tested = 0;
  crowd.haloTest = rangeTest<Halo>(world.slots);
  crowd.nearTest = rangeTest<Near>(world.slots);
  crowd.k = min(intArgs[Arg.Limit], world.items.size);
  crowd.radius = 0;
  crowd.mask = chooseMask(world.items);
  prepareProbe(world.items.shape);
  found.useArrays(world.scratch);
  outbox.open();

  if (world.isScan) answerEachAlone(world);
  else {
    for (let level = world.firstLevel; level; level = level.next)
      if (!forEachStrip(world, level, answerGroup)) return false;
    if (!forEachLeaf(world, world.tree.root, answerGroup)) return false;
  }
  outbox.flush();
  return true;
}
