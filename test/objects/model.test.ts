// Two collections and their watchers against a model that looks at every object. Coordinates are small integers, so it is exact.
import fc from 'fast-check';
import { createCollection } from 'nearfield/objects';
import { expect, it } from 'vitest';
import { checked } from '../support/backends.js';
import { range } from '../support/random.js';

const POOL = 100;
const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius;
const namesOf = (objects) => objects.map(({ name }) => name).sort();

const pick = fc.nat(POOL - 1);
const coordinate = fc.integer({ min: 0, max: 24 });
const change = fc.oneof(
  fc.record({ do: fc.constantFrom('add', 'delete', 'respawn'), pick }),
  fc.record({ do: fc.constant('move'), pick, x: coordinate, y: coordinate }),
);
/** What the callbacks of one call do, in turn. */
const meddling = fc.array(fc.oneof({ arbitrary: change, weight: 9 }, fc.constant({ do: 'throw' })), {
  maxLength: 8,
});
const step = fc.oneof(
  { arbitrary: change, weight: 6 },
  { arbitrary: fc.record({ do: fc.constant('check'), pick: fc.nat(1), meddling }), weight: 4 },
  { arbitrary: fc.record({ do: fc.constant('ask'), pick, k: fc.nat(12), meddling }), weight: 2 },
  fc.record({ do: fc.constantFrom('fill', 'fill', 'shuffle', 'clear'), pick }),
);

class Game {
  objects = range(POOL).map((name) => ({ name, x: (name * 7) % 25, y: (name * 11) % 23, radius: name % 3 }));
  collections = [0, 1].map(() =>
    createCollection(checked['checked simd'], { axes: 'xy', radius: (it) => it.radius }),
  );
  /** Each member's *life*: an object that is added again is a new one. */
  lives = new Map();
  lifeCount = 0;
  meddling = [];
  /** For each watcher, the pairs that have entered, by their names, with their lives. */
  entered = [new Map(), new Map()];
  told = new Set();
  watchers = [0, 1].map((i) =>
    this.collections[0].watch(this.collections[i], this.callbacksFor(this.entered[i])),
  );

  collectionOf = ({ name }) => this.collections[+(name % 5 === 0)];
  keyOf = (a, b) => namesOf([a, b]).join();
  livesOf = (a, b) =>
    [a, b]
      .map((it) => this.lives.get(it))
      .sort()
      .join();

  callbacksFor(entered) {
    const onContact = (isNew) => (a, b) => {
      expect(this.lives.has(a) && this.lives.has(b)).toBe(true);
      expect(entered.get(this.keyOf(a, b))).toBe(isNew ? undefined : this.livesOf(a, b));
      expect(this.told).not.toContain(this.keyOf(a, b));
      this.told.add(this.keyOf(a, b));
      entered.set(this.keyOf(a, b), this.livesOf(a, b));
      this.meddle();
    };
    const leave = (a, b) => {
      expect(entered.delete(this.keyOf(a, b))).toBe(true);
      this.meddle();
    };
    return { enter: onContact(true), stay: onContact(false), leave };
  }

  meddle() {
    if (this.meddling.length) this.play(this.meddling.pop());
  }

  /** Says whether it ended without the meddler's throw. */
  survives(meddling, call) {
    this.meddling = [...meddling];
    try {
      call();
      return true;
    } catch (error) {
      if (error !== 'meddled') throw error;
      return false;
    }
  }

  play(step) {
    const object = this.objects[step.pick];
    const collection = object && this.collectionOf(object);
    if (step.do === 'throw') throw 'meddled';
    if (step.do === 'delete' || step.do === 'respawn')
      expect(collection.delete(object)).toBe(this.lives.delete(object));
    if (step.do === 'add' || step.do === 'respawn') {
      if (!this.lives.has(object)) this.lives.set(object, this.lifeCount++);
      collection.add(object);
    }
    if (step.do === 'move') {
      Object.assign(object, { x: step.x, y: step.y });
      if (this.lives.has(object)) collection.update(object);
    }
    if (step.do === 'fill') for (const pick of range(step.pick)) this.play({ do: 'add', pick });
    if (step.do === 'shuffle') {
      for (const it of this.objects) it.x = (it.x + step.pick * it.name) % 25;
      for (const it of this.collections) it.update();
    }
    if (step.do === 'clear') {
      for (const it of collection) this.lives.delete(it);
      collection.clear();
    }
    if (step.do === 'check') this.check(step.pick, step.meddling);
    if (step.do === 'ask') this.ask(object, step.k, step.meddling);
  }

  membersOf(i) {
    return [...this.lives.keys()].filter((it) => this.collectionOf(it) === this.collections[i]);
  }

  check(i, meddling) {
    const entered = this.entered[i];
    const before = new Map(entered);
    const touching = this.membersOf(0)
      .flatMap((a) => this.membersOf(i).map((b) => ({ a, b })))
      .filter(({ a, b }) => a !== b && gapOf(a, b) <= 0)
      .map(({ a, b }) => ({ a, b, key: this.keyOf(a, b), lives: this.livesOf(a, b) }));
    this.told.clear();
    if (!this.survives(meddling, () => this.watchers[i].check())) return;
    for (const { a, b, key, lives } of touching) {
      if (lives === this.livesOf(a, b)) expect(this.told).toContain(key);
      // One that was deleted in mid-check leaves at the next.
      else if (!this.told.has(key)) expect(entered.get(key)).toBeOneOf([undefined, before.get(key)]);
    }
    expect([...entered.keys()].filter((key) => !touching.some((it) => it.key === key))).toEqual([]);
  }

  ask(from, k, meddling) {
    const [collection] = this.collections;
    const eye = { x: from.x, y: from.y, radius: 0 };
    const gapsOf = (objects) => objects.map((it) => Math.max(gapOf(it, eye), 0));
    const isWanted = (it) => it.name % 4 === 1;
    const wanted = this.membersOf(0).filter((it) => it !== from && isWanted(it));
    const found = collection.nearest(eye, k, { exclude: from, filter: isWanted });
    expect(gapsOf(found)).toEqual(
      gapsOf(wanted)
        .sort((a, b) => a - b)
        .slice(0, k),
    );
    expect(namesOf(collection.withinRadius(eye, k))).toEqual(
      namesOf(this.membersOf(0).filter((it) => gapOf(it, eye) <= k)),
    );
    expect([...collection]).toEqual(this.membersOf(0));

    const asked = new Set();
    const filter = (it) => {
      expect(this.lives.has(it) && !asked.has(it)).toBe(true);
      asked.add(it);
      this.meddle();
      return isWanted(it);
    };
    this.survives(meddling, () => {
      const kept = collection.nearest(eye, k, { filter });
      expect(kept.filter((it) => !this.lives.has(it) || !isWanted(it))).toEqual([]);
    });
  }
}

it('agrees with a naive model, whatever its callbacks add, delete or throw', () => {
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
    const game = new Game();
    for (const step of steps) game.play(step);
    for (const collection of game.collections) collection.clear();
    game.meddling = [];
    for (const watcher of game.watchers) watcher.check();
    expect(game.entered.map((it) => it.size)).toEqual([0, 0]);
    for (const collection of game.collections) collection.dispose();
  });
  fc.assert(property, { seed: 27, numRuns: 150 });
});
