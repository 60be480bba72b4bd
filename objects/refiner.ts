// A cast's `refine`, asked between calls to the index, as a filter is. The index is told what it has answered so far, and takes
// any other object at its word. So once the hits that are wanted have all been asked about, they are the true ones.

import type { Hits } from '../bindings/index.js';
import type { Members } from './members.js';
import type { CastOptions } from './types.js';

/** `ask` makes the cast with a limit and an index's `refine`. The first `wanted` hits that it returns are the answer. */
export function castRefined<T extends object>(
  members: Members<T>,
  { filter, refine }: CastOptions<T>,
  wanted: number,
  ask: (limit: number, refine: (id: number, distance: number) => number) => Hits,
): Hits {
  const start = members.clock;
  const answers = new Map<number, number>();
  const answered = (id: number, distance: number): number =>
    members.getSince(id, start) ? (answers.has(id) ? answers.get(id)! : distance) : Infinity;

  for (let limit = wanted; ; limit = 2 * limit + 1) {
    const hits = ask(limit, answered);
    if (hits.ids.subarray(0, wanted).every((id) => answers.has(id))) return hits;
    for (let i = 0; i < hits.count; i++) {
      const id = hits.id(i);
      const object = members.getSince(id, start);
      if (!object || answers.has(id)) continue;
      const isWanted = !filter || (filter(object) && members.getSince(id, start));
      answers.set(id, isWanted ? refine!(object, hits.distance(i)) : Infinity);
    }
  }
}
