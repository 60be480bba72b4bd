// Random items and ids, for the operations that write.
import type { Item } from '../support/items.js';
import { range } from '../support/random.js';
import { randomItem } from '../support/scenes.js';
import type { Written } from './model.js';
import type { Session } from './session.js';

export const POISON = [NaN, Infinity, -Infinity, 1e23, -3e38];

export const fresh = ({ random, model }: Session) => randomItem(random, model.land);

function some({ random }: Session, ids: Iterable<number>) {
  const [isShuffled, share] = [random.chance(0.7), random.int(0, 7)];
  const listed = isShuffled ? random.shuffled(ids) : [...ids];
  const all = listed.length;
  return listed.slice(0, [1, 1, 3, 20, all >> 4, all >> 1, all - 1, all][share]);
}

export const somePresent = (session: Session) => some(session, session.model.items.keys());
export const someIds = (session: Session) => some(session, range(session.model.capacity));

export function poisoned({ random, model, options }: Session, good: Item): Written {
  const it = { ...good, isPoisoned: true };
  const axis = random.int(0, model.land.dims - 1);
  if (options.shape === 'oriented-box' && random.chance(0.4))
    return { ...it, rotation: it.rotation.map(() => 0).with(axis, random.pick([0, -0, NaN, Infinity])) };
  if (options.shape === 'point' || random.chance(0.6))
    return { ...it, centre: it.centre.with(axis, random.pick(POISON)) };
  const size = random.pick([...POISON, -1]);
  return { ...it, radius: size, halfSize: it.halfSize.with(axis, size) };
}
