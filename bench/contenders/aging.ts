/** Wears an index with single changes, for the `decay` suite. */
import type { SpatialIndex } from 'nearfield';
import type { World } from '../harness/world.js';
import { Random } from '../scenes/random.js';

/** A million, for the suite's 100,000 items. */
const CHANGES_PER_ITEM = 10;
/** Queries along the way keep an index that defers its work from saving it all for one rebuild. */
const CHANGES_PER_QUERY = 10;

/**
 * Brings a 2D index to the world's scene by random inserts, moves and removes. The last changes
 * put each item in its place, one at a time, so that the answers can be checked against a fresh build's.
 */
export function age(index: SpatialIndex, world: World): void {
  const { count } = world.task;
  const { positions } = index;
  const homes = world.scene.positions;
  const random = new Random(1);
  let changes = 0;

  const put = (id: number, x: number, y: number): void => {
    positions[2 * id] = x;
    positions[2 * id + 1] = y;
    if (index.has(id)) index.update(id);
    else index.insert(id);
  };
  const sendTo = (id: number, home: number): void => put(id, homes[2 * home], homes[2 * home + 1]);
  const nudge = (id: number): void =>
    put(id, positions[2 * id] + random.between(-2, 2), positions[2 * id + 1] + random.between(-2, 2));
  const changed = (): void => {
    if (++changes % CHANGES_PER_QUERY === 0) index.closest(world.place(changes / CHANGES_PER_QUERY));
  };

  index.build(count);
  while (changes < (CHANGES_PER_ITEM - 1) * count) {
    const id = random.below(count);
    const roll = random.below(4);
    if (!index.has(id) || roll === 0) sendTo(id, random.below(count));
    else if (roll === 1) index.remove(id);
    else nudge(id);
    changed();
  }
  for (const id of random.permutation(count)) {
    sendTo(id, id);
    changed();
  }
}
