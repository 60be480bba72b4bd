// Steps that save an index: to go on with its restored copy, or to see what becomes of its bytes once they are damaged.
import assert from 'node:assert/strict';
import { callsFor, exam } from '../support/answers.js';
import { dimsOf, loadOf } from '../support/items.js';
import { Oracle } from '../support/oracle.js';
import { Questioner } from '../support/questions.js';
import { type Random, times } from '../support/random.js';
import { compose, itemsIn, optionsOf, parse, sealed } from '../support/saved.js';
import { terrain } from '../support/scenes.js';
import type { Session } from './session.js';
import { literal } from './transcript.js';

const TELLING_WORDS = [
  0,
  1,
  2,
  3,
  4,
  7,
  255,
  2 ** 23,
  2 ** 23 + 1,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32 - 1,
  0x7f800000,
];

export function saveAndRestore(session: Session) {
  const bytes = session.saveAndRestore();
  if (!bytes) return;
  assert.deepEqual(
    [...itemsIn(bytes).keys()].sort((a, b) => a - b),
    session.model.oracle.ids(),
    'the saved ids',
  );
}

function changeSomeWords(random: Random, words: Uint32Array) {
  const place = () => random.int(0, words.length - 1);
  const changed = words.slice();
  times(random.pick([1, 1, 2, 20]), () => {
    const at = place();
    changed[at] = random.pick([
      random.pick(TELLING_WORDS),
      words[place()],
      words[at] + random.pick([-4, -1, 1, 4]),
      words[at] ^ (1 << random.int(0, 31)),
    ]);
  });
  return changed;
}

/** Damage that knows nothing of the format. */
function mangle(random: Random, bytes: Uint8Array) {
  const place = () => random.int(0, random.pick([31, 200, bytes.length - 1]) % bytes.length);
  const [a, b] = [place(), place()].sort((x, y) => x - y);
  return random.pick([
    () => bytes.with(a, bytes[a] ^ (1 << random.int(0, 7))),
    () => new Uint8Array(changeSomeWords(random, new Uint32Array(bytes.buffer)).buffer),
    () => bytes.slice(0, b),
    () => Uint8Array.from([...bytes.subarray(0, a), ...bytes.subarray(b + 1)]),
    () => Uint8Array.from([...bytes.subarray(0, b + 1), ...bytes.subarray(a)]),
    () => bytes.slice().copyWithin(a & -4, b & -4, (b & -4) + 4 * random.int(1, 40)),
  ])();
}

/** Damage to one section, which leaves the rest in place. */
function forge(random: Random, bytes: Uint8Array) {
  const saved = parse(bytes);
  const { ids, splits, options } = saved;
  const section = random.pick(['positions', 'sizes', 'rotations', 'layers', 'ids', 'splits']);
  const anySplit = () => 4 * random.pick([1, 1, 2, random.int(0, ids.length)]) + random.int(0, 3);
  const byX = (items) => ids.toSorted((a, b) => items.get(a).centre[0] - items.get(b).centre[0]);
  return compose({
    ...saved,
    ...random.pick([
      () => ({ [section]: changeSomeWords(random, saved[section]) }),
      () => ({ ids: random.shuffled(ids) }),
      () => ({ ids: ids.slice(random.int(0, ids.length)) }),
      () => ({ splits: splits.slice(random.int(0, 2), random.int(0, splits.length)) }),
      () => ({ splits: times(random.int(0, ids.length), anySplit) }),
      // True splits, but they make a tree as deep as it has items.
      () => ({ ids: byX(itemsIn(bytes)), splits: times(ids.length, () => 4) }),
      () => ({ built: random.pick(TELLING_WORDS) }),
      () => ({
        options: {
          ...options,
          [random.pick([...Object.keys(options), 'leafSize'])]: random.pick([
            ...TELLING_WORDS,
            null,
            'bvh',
            'planar',
            'xz',
            {},
          ]),
        },
      }),
    ])(),
  });
}

/** Whatever is not refused must answer for the items that the bytes hold, and pass every check of its structure. */
export function restoreDamaged(session: Session) {
  const { random } = session;
  if (session.refusesPoison('save', [])) return;
  const [original] = session.call('save');
  const isSealed = random.chance(0.8);
  const damaged = isSealed && random.chance(0.6) ? forge(random, original) : mangle(random, original);
  const bytes = isSealed ? sealed(damaged) : damaged;
  let assertAnswers;
  session.transcript.add(() => `spatial.restore(${literal(bytes)}); // damaged`);
  session.onEveryBuild((index, label) => {
    const spatial = loadOf.get(index);
    let restored;
    try {
      restored = spatial.restore(bytes);
    } catch (error) {
      return assert.match(
        String(error),
        /^RangeError: the bytes to restore are (not a|from a newer|cut short|damaged)/,
        `${label}: ${error}`,
      );
    }
    if (!isSealed) assert.deepEqual(bytes, original, `${label} took changed bytes`);
    loadOf.set(restored, spatial);
    assert.ok(restored.stats().bytes < 100 * bytes.length + 2 ** 20, `${label} reserved too much`);
    (assertAnswers ??= examOf(random, bytes))(restored, `${label}, from damaged bytes:`);
    restored.dispose();
  });
}

function examOf(random: Random, bytes: Uint8Array) {
  const options = optionsOf(bytes);
  const oracle = new Oracle(options);
  itemsIn(bytes).forEach((item, id) => oracle.set(id, item));
  const questioner = new Questioner(random, terrain('uniform', random, dimsOf(options.axes)), oracle);
  const calls = callsFor(options.shape).filter(
    (call) => oracle.ids().length < 300 || !/pairs|neighbor/.test(call),
  );
  return exam(
    oracle,
    times(4, () => questioner.draw(random.pick(calls))),
  );
}
