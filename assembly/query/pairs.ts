// All pairs within a distance, by joining the structure with itself. Each item meets only those in
// earlier slots, so a pair arises once.

import { LARGEST_GROUP, STAGE } from '../limits';
import { joinLevel } from '../grid/join';
import { intArgs, realArgs } from '../memory/args';
import { outbox } from '../memory/outbox';
import { pourWords } from '../memory/run';
import { ID, Slots } from '../memory/slots';
import { Arg } from '../protocol';
import { MISS, found } from '../select/list';
import { auditGrid, chargePart } from '../world/audit';
import { Demand, anticipate } from '../world/auto';
import { World } from '../world/world';
import { findHalo, forEachLeaf, forEachStrip, stage, stageGroup } from './groups';
import { Outcome, QUAD, join } from './join';
import { prepareProbe } from './near';
import { pairByRow } from './pairs-by-row';
import { RangeTest, query } from './query';
import { rangeTest } from './range';
import { Halo } from './region';

@unmanaged
class Earlier {
  haloTest: RangeTest;
  /** A halo takes only the slots before this. */
  ceiling: i32;
  /** Slots from here on have met each other already. */
  met: i32;
}

const earlier = changetype<Earlier>(memory.data(offsetof<Earlier>(), 8));

function testEarlier(slots: Slots, start: i32, end: i32): void {
  if (start < earlier.ceiling) earlier.haloTest(slots, start, min(end, earlier.ceiling));
}

function joinGroup(world: World, start: i32, end: i32): bool {
  const slots = world.slots;
  const size = stageGroup(slots, start, end, intArgs[Arg.Mask], false);
  if (!size) return true;
  earlier.ceiling = min(start, earlier.met);
  query.begin(intArgs[Arg.Mask]);
  findHalo(world, size, realArgs[Arg.Distance], testEarlier, MISS);
  chargePart(world, 16 * found.count + 256 * size);

  // The group moves to the end of the stage, so that its halo comes before it.
  const room = STAGE - LARGEST_GROUP;
  const group = slots.stage + room;
  for (let c = ID; c < slots.fields; c++)
    pourWords(slots.column(c).from(group), slots.column(c).from(slots.stage), size);
  query.tested = 0;
  for (let done = 0; done < found.count; done += room) {
    const count = min(found.count - done, room);
    stage(slots, 0, found.keys.from(done), count);
    for (let quad = group; quad < group + size; quad += QUAD)
      join.run(world, quad, group + size, slots.stage, slots.stage + count);
  }
  for (let quad = group; quad < group + size && start < earlier.met; quad += QUAD) {
    join.run(world, quad, group + size, group, quad + QUAD - 1);
  }
  world.noteTested(query.tested);
  if (auditGrid(world)) join.outcome = Outcome.Broken;
  return join.outcome == Outcome.Going;
}

function joinWithItself(world: World): void {
  join.open(world);
  earlier.haloTest = rangeTest<Halo>(world.slots);
  for (let level = world.firstLevel; level; level = level.next) {
    earlier.met = joinLevel(world, level) ? world.grid.starts[level.firstBucket] : i32.MAX_VALUE;
    if (join.outcome != Outcome.Going || (earlier.met > 0 && !forEachStrip(world, level, joinGroup))) return;
  }
  earlier.met = i32.MAX_VALUE;
  if (forEachLeaf(world, world.tree.root, joinGroup)) join.post(world);
}

/** Posts all pairs. Returns false if what was posted must be thrown away and the call made again. */
export function postPairs(world: World): bool {
  const isSymmetric = intArgs[Arg.RowMask] == intArgs[Arg.Mask] && intArgs[Arg.CandidateMask] == intArgs[Arg.Mask];
  if (isSymmetric) {
    world.pairDistance = realArgs[Arg.Distance];
    anticipate(world, <f32>world.items.size, Demand.Join);
  }
  world.tested = 0;
  prepareProbe(world.items.shape);
  outbox.open();
  join.outcome = isSymmetric && !world.isScan ? Outcome.Going : Outcome.ByRow;
  if (join.outcome == Outcome.Going) joinWithItself(world);
  if (join.outcome == Outcome.ByRow) pairByRow(world);
  outbox.flush();
  return join.outcome != Outcome.Broken;
}
