// The tracker, against plain sets.
import { Hits, Neighborhoods, NeighborSums, Pairs } from 'nearfield';
import { describe, expect, it } from 'vitest';
import { everyBuild, released } from '../support/backends.js';
import { built, row } from '../support/fixtures.js';
import { Random, times } from '../support/random.js';

/** A result as [row, id, distance]. A pair's row is its first id. */
function entriesOf(result) {
  if (result instanceof Pairs) return [...result];
  if (result instanceof Hits) return [...result].map((id, i) => [0, id, result.distances[i]]);
  const { offsets, ids, distances } = result;
  return times(result.count, (at) =>
    times(offsets[at + 1] - offsets[at], (i) => [at, ids[offsets[at] + i], distances[offsets[at] + i]]),
  ).flat();
}

const keyOf = ([at, id]) => at * 1e7 + id;
const keysOf = (result) => entriesOf(result).map(keyOf);
const inOrder = (keys) => keys.sort((a, b) => a - b);

class Model {
  inside = new Map();
  forgotten = [];

  track(result, enterDistance = Infinity) {
    const isKnown = (entry) => this.inside.has(keyOf(entry)) && !this.forgotten.some((test) => test(entry));
    const now = entriesOf(result).filter((entry) => isKnown(entry) || !(entry[2] > enterDistance));
    const staying = new Set(now.filter(isKnown).map(keyOf));
    const changed = (keys) => inOrder(keys.filter((key) => !staying.has(key)));
    const changes = { entered: changed(now.map(keyOf)), left: changed([...this.inside.keys()]) };
    this.inside = new Map(now.map((entry) => [keyOf(entry), entry]));
    this.forgotten = [];
    return changes;
  }
}

const [isRow, isId] = [0, 1].map((place) => (id) => (entry) => entry[place] === id);
const isEither = (id) => (entry) => entry[0] === id || entry[1] === id;

/** For each class: how to ask for one, and what `forget` means for each side. */
const CLASSES = {
  Hits: [(index, options, reach) => index.withinRadius([20, 20], 3 * reach, options), [[undefined, isId]]],
  Pairs: [
    (index, { sorted }, reach) => index.pairs({ distance: reach / 2, sorted }),
    [
      [undefined, isEither],
      ['a', isRow],
      ['b', isId],
    ],
  ],
  Neighborhoods: [
    (index, options, reach) =>
      index.withinRadiusEach(index.positions.slice(0, 2 * reach), 2 * reach, options),
    [
      [undefined, isId],
      ['row', isRow],
    ],
  ],
};

describe.each(Object.keys(everyBuild))('on %s', (build) => {
  it.each(Object.keys(CLASSES))('%s are tracked through spawns, deaths and reused ids', (name) => {
    const [ask, sides] = CLASSES[name];
    const random = new Random(7);
    const index = everyBuild[build].createIndex({ capacity: 5000 });
    const model = new Model();
    // They take turns, so each goes on from a copy of the last, which may be of another load.
    const trackers = [everyBuild[build], everyBuild[build], released.js].map((it) => it.createTracker());
    let [tracker] = trackers;
    const total = { entered: 0, left: 0 };
    for (let frame = 0; frame < 40; frame++) {
      // Ids and answers both grow, so that the tracker must.
      const ids = times(12, () => random.int(0, 19) * (1 + random.int(0, 6 * frame)));
      for (const id of ids) {
        if (index.has(id)) index.remove(id);
        else {
          index.positions.set([40 * random.real(), 40 * random.real()], 2 * id);
          index.insert(id);
        }
      }
      for (const id of index.ids()) index.positions[2 * id] += random.real() - 0.5;
      index.update();
      for (const id of [...ids.slice(0, 3), random.int(0, 5), random.pick([...index.ids()])]) {
        const [side, test] = random.pick(sides);
        tracker.forget(id, side);
        model.forgotten.push(test(id));
      }

      if (frame % 3 === 2) {
        const next = random.pick(trackers);
        next.copy(tracker);
        tracker = next;
      }

      const result = ask(
        index,
        { sorted: random.real() < 0.5 },
        frame % 11 === 10 ? 0 : 4 + random.int(0, 2),
      );
      const enterDistance = name !== 'Pairs' && frame % 3 ? 7 : undefined;
      const { entered, left } = tracker.track(result, { enterDistance });
      expect({ entered: keysOf(entered), left: keysOf(left) }).toEqual(model.track(result, enterDistance));
      expect([entered.constructor, left.constructor]).toEqual([result.constructor, result.constructor]);
      total.entered += entered.ids.length;
      total.left += left.ids.length;
    }
    expect(Math.min(total.entered, total.left)).toBeGreaterThan(100);
    for (const each of [...trackers, index]) each.dispose();
  });
});

describe('a tracker', () => {
  const index = built({}, row(6));
  const near = (x, options) => index.withinRadius([x, 0], 1, options);
  const plain = ({ entered, left }) => [[...entered.ids], [...left.ids]];

  function overwritten(result) {
    result.ids[0] = -1;
    return result;
  }

  function primed() {
    const tracker = released.simd.createTracker();
    tracker.track(near(1));
    return tracker;
  }

  function disposed() {
    const tracker = primed();
    tracker.dispose();
    return tracker;
  }

  it.each([
    [(tracker) => tracker.track(new Pairs()), /'Hits' as before.*Pairs/],
    [(tracker) => tracker.track(new Neighborhoods()), /'Hits' as before/],
    [(tracker) => tracker.track(new NeighborSums()), /Hits, Pairs or Neighborhoods/],
    [(tracker) => tracker.track([1, 2]), /Hits, Pairs or Neighborhoods/],
    [(tracker) => tracker.track(near(4), { enterDistance: NaN }), /enterDistance/],
    [(tracker) => tracker.track(near(4, { distances: false }), { enterDistance: 1 }), /no distances/],
    [(tracker) => tracker.track(overwritten(near(4))), /result\.ids\[0\].*4294967295/],
    [(tracker) => tracker.forget(-1), /id/],
    [(tracker) => tracker.forget(1, 'row'), /side/],
    [(tracker) => tracker.copy(), /other must be a tracker.*undefined/],
    [(tracker) => tracker.copy({ ...primed() }), /other must be a tracker/],
    [(tracker) => tracker.copy(disposed()), /other.*disposed/],
  ])('refuses bad input %#, and is as it was', (call, message) => {
    const tracker = primed();
    expect(() => call(tracker)).toThrow(message);
    expect(plain(tracker.track(near(2)))).toEqual([[3], [0]]);
  });

  it('shows only its calls', () => {
    expect(Object.keys(primed())).toEqual(['track', 'forget', 'copy', 'clear', 'dispose']);
  });

  it('is disposed of by `using`', () => {
    const tracker = released.simd.createTracker();
    tracker[Symbol.dispose]();
    expect(() => tracker.clear()).toThrow(/disposed/);
  });

  it('keeps its own copy of the last result', () => {
    const [tracker, out] = [released.simd.createTracker(), new Hits()];
    tracker.track(near(1, { out }));
    expect(plain(tracker.track(near(2, { out })))).toEqual([[3], [0]]);
  });

  it('takes any class after `clear`, and no call after `dispose`', () => {
    const tracker = primed();
    tracker.clear();
    expect(tracker.track(index.pairs({ distance: 1 })).entered.count).toBe(5);
    tracker.dispose();
    tracker.dispose();
    expect(() => tracker.track(new Pairs())).toThrow(/disposed/);
    expect(() => tracker.copy(primed())).toThrow(/disposed/);
  });

  it('reports nothing after a rollback, for an item that entered and then drew back', () => {
    const [tracker, saved] = times(2, () => released.simd.createTracker());
    const trackAt = (x) => plain(tracker.track(index.withinRadius([-x, 0], 12), { enterDistance: 10 }));
    trackAt(8);
    trackAt(11);
    saved.copy(tracker);
    expect(trackAt(20)).toEqual([[], [0, 1]]);
    tracker.copy(saved);
    expect(trackAt(11)).toEqual([[], []]);
  });

  it('copies the class of result, or the lack of one', () => {
    const [tracker, ofPairs] = [primed(), released.simd.createTracker()];
    ofPairs.track(index.pairs({ distance: 1 }));
    tracker.copy(ofPairs);
    expect(() => tracker.track(near(1))).toThrow(/'Pairs' as before/);
    expect([...tracker.track(new Pairs()).left]).toEqual([...index.pairs({ distance: 1 })]);
    tracker.copy(released.simd.createTracker());
    expect(plain(tracker.track(near(1)))).toEqual([[0, 1, 2], []]);
  });

  it('shares nothing with its copy, and keeps its last changes', () => {
    const [tracker, other] = [primed(), primed()];
    const changes = tracker.track(near(2));
    tracker.forget(0);
    other.forget(1);
    tracker.copy(other);
    other.forget(2);
    other.track(near(5));
    other.dispose();
    expect(plain(changes)).toEqual([[3], [0]]);
    expect(plain(tracker.track(near(1)))).toEqual([[1], [1]]);
  });
});
