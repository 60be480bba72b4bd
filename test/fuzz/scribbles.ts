// Writes that no call has read, and writes to arrays that an index no longer has. Each export is a command of the fuzzer.
import { callsFor, SINGLE_CALLS } from '../support/answers.js';
import { times } from '../support/random.js';
import { fresh, POISON, poisoned, somePresent } from './draws.js';
import type { Session } from './session.js';

function askSome(session: Session) {
  const { random, model, options } = session;
  const calls = model.items.size < 200 ? callsFor(options.shape) : SINGLE_CALLS;
  const questioner = session.questioner();
  times(random.pick([1, 3, 12]), () => session.check(questioner.draw(random.pick(calls))));
}

/** No answer may change. Most are left for later steps to meet, but not most poison, which would stop every `update()`. */
export function scribble(session: Session) {
  const { random, model } = session;
  const poisonShare = random.pick([0, 0.1, 1]);
  session.forEach(somePresent(session), (id) => {
    const it = fresh(session);
    session.write(id, random.chance(poisonShare) ? poisoned(session, it) : it);
  });
  if (random.chance(0.3)) session.reserve(model.capacity + random.pick([1, 40]));
  askSome(session);
  if (random.chance(0.8)) for (const id of model.poisonedIds()) session.write(id, fresh(session));
}

/** The write takes effect, or a call that covers it throws and changes nothing. */
export function writeToReplaced(session: Session) {
  const { random, model, options } = session;
  if (random.chance(0.5)) session.reserve(model.capacity + random.pick([1, 1, 40]));
  const kept = random.pick(session.watchedArrays());
  if (!kept?.capacity) return;
  const id = random.int(0, kept.capacity - 1);
  // Layers that are in neither array yet, so that the write is a change.
  const it = { ...fresh(session), layers: 2 ** 20 + session.transcript.lines.length };
  const covering = [
    ['insert', id],
    ['build', [id]],
    ...(model.items.has(id) ? [['update'], ['update', id]] : []),
  ];
  const [call, ...args] = random.pick(covering);
  kept.write(options, id, it);

  if (session.onEveryBuild((index) => kept.areViewsOf(index))[0]) {
    model.written.set(id, it);
    session[call](...args);
  } else {
    session.expectRefusal(call, args, /reserve/);
    if (random.chance(0.5)) {
      kept.fill(random.pick(POISON));
      kept.write(options, id, { ...it, layers: it.layers + 1 });
      session.expectRefusal('build', [model.capacity], /reserve/);
    }
  }
  askSome(session);
}

/** Every index of the history is checked again before it ends. */
export function scribbleOnDisposed(session: Session) {
  session.forEach(session.disposedArrays, (kept) => kept.fill(session.random.pick([...POISON, -1, 0])));
  askSome(session);
}
