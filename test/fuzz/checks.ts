// Operations that only ask, other than the plain queries. Each export is a command of the fuzzer.
import assert from 'node:assert/strict';
import { ask, callsFor, difference, judge, query, SINGLE_CALLS } from '../support/answers.js';
import { createIndex, loadOf, write } from '../support/items.js';
import { range } from '../support/random.js';
import type { Session } from './session.js';
import { only } from './transcript.js';

/** Enough queries between updates for `'auto'` to change its mind, and for hints to go stale. */
export function burst(session: Session) {
  const questioner = session.questioner();
  const calls = session.random.pick([['nearest'], ['closest'], SINGLE_CALLS]);
  session.forEach(range(40), () => session.check(questioner.draw(session.random.pick(calls))));
}

/** Which items `rings` sees depends on the cells, but those it reports must be ranked exactly. */
export function rings(session: Session) {
  if (!['grid', 'spatial-hash'].includes(session.options.structure)) return;
  const { args, options } = session.questioner().nearest();
  const exact = { ...options, sorted: true };
  const rings = session.random.pick([0, 1, 2, 9, 100_000]);
  session.check(query('nearest', args, { ...exact, rings }), (answer, label) => {
    const filter = only(answer.ids.filter((id) => options.filter?.(id) ?? true));
    judge(session.model.oracle, query('nearest', args, { ...exact, filter }))(
      answer,
      `${label}, rings ${rings}:`,
    );
  });
}

/** The oracle fixes the bits of every sorted answer but sums. Those must be the bits of an index with no history. */
export function sumsAsIfNew(session: Session) {
  const { axes, shape } = session.options;
  const { capacity, items } = session.model;
  if (!callsFor(shape).includes('neighborSums') || items.size > 600) return;
  const question = session.questioner().neighborSums();
  const format = { axes, shape, capacity, structure: 'brute-force' };
  const [spatial] = session.onEveryBuild((index) => loadOf.get(index));
  const reference = createIndex(spatial, format);
  items.forEach((it, id) => write(reference, format, id, it));
  reference.build([...items.keys()]);
  const expected = ask(reference, question);
  reference.dispose();
  session.check(question, (answer, label) => {
    const fault = difference(answer, expected);
    assert.ok(!fault, `${label} differs from a new index of the same items: ${fault}`);
  });
}

export function membership(session: Session) {
  const { oracle, items, capacity } = session.model;
  const expected = new Uint32Array(oracle.ids());
  for (const ids of session.call('ids')) assert.deepEqual(ids, expected);
  session.onEveryBuild((index) => assert.equal(index.size, items.size, 'size'));
  const id = session.random.int(-1, capacity + 1);
  for (const has of session.call('has', id)) assert.equal(has, items.has(id));
}

export function lookInside(session: Session) {
  const { items, land } = session.model;
  for (const cells of session.call('cells')) {
    const stored = cells.reduce((sum, cell) => sum + (cell.leaf ? cell.count : 0), 0);
    assert.equal(stored, items.size, `the leaves hold ${stored} items, not ${items.size}`);
  }
  for (const cell of session.call('cellAt', land.place()))
    for (const id of cell?.ids ?? []) assert.ok(items.has(id), `the cell holds ${id}, which is absent`);
}
