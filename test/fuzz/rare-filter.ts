// A query whose filter rejects so much that it takes several rounds, or is asked about every item.
import assert from 'node:assert/strict';
import { judge, query, SINGLE_CALLS } from '../support/answers.js';
import type { Session } from './session.js';
import { only } from './transcript.js';

export function rareFilter(session: Session) {
  const { random } = session;
  const { oracle, items, land } = session.model;
  const { call, args, options } = session
    .questioner()
    .draw(random.pick(['nearest', 'closest', ...SINGLE_CALLS]));
  if (call === 'nearest') args[1] = random.int(1, 12);
  const period = random.pick([1, 40, 200, 1000]);
  const tooNear = new Set(oracle.nearest(land.place(), random.pick([0, items.size >> 1])).ids);
  const accepts = only(oracle.ids().filter((id) => id % period === 0 && !tooNear.has(id)));
  const assertRight = judge(oracle, query(call, args, { ...options, filter: accepts }));

  const asked = new Set<number>();
  function filter(id: number) {
    assert.ok(!asked.has(id), `the filter was asked twice about ${id}`);
    const isSeen = (items.get(id)?.layers ?? 0) & (options.mask ?? -1) && id !== options.exclude;
    assert.ok(isSeen, `the filter was asked about ${id}, which the query does not see`);
    asked.add(id);
    return accepts(id);
  }
  filter.toString = accepts.toString;
  session.check(query(call, args, { ...options, filter }), (answer, label) => {
    asked.clear();
    assertRight(answer, label);
  });
}
