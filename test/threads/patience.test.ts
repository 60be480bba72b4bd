// How long the caller waits for a part that a helper has claimed, by a clock that the test drives.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Stream } from '../../assembly/protocol.js';
import { Control, Mailbox, controlOf, createBoard } from '../../bindings/threads/board.js';
import { Caller } from '../../bindings/threads/caller.js';

/** A job of two parts, whose second a helper claims. A second passes at each look, and `helper` says how far it has got. */
function openJob(helper) {
  const board = createBoard(2);
  const fail = vi.fn();
  const job = { seconds: 0, fail, finish: () => new Mailbox(board, 1).put(1, Stream.End, undefined, 0) };
  vi.spyOn(Date, 'now').mockImplementation(() => 1000 * ++job.seconds);
  const exports = {
    runPart: () => Atomics.add(controlOf(board), Control.Next, 1),
    helpersProgress: () => helper(job),
  };
  const caller = new Caller([undefined, { postMessage() {} }], board, fail);
  return Object.assign(job, { run: () => caller.share({ exports, context: 0 }, 2, 2) });
}

afterEach(() => vi.restoreAllMocks());

describe.each([true, false])('a caller that may sleep: %s', (maySleep) => {
  const forbidSleep = () =>
    maySleep ||
    vi.spyOn(Atomics, 'wait').mockImplementation(() => {
      throw new TypeError('not on this thread');
    });

  it('gives up on a helper after ten seconds without progress', () => {
    forbidSleep();
    const job = openJob(() => 7);
    expect(job.run).toThrow(/ended or stalled/);
    expect(job.seconds).toBeGreaterThanOrEqual(10);
    expect(job.seconds).toBeLessThan(14);
    expect(job.fail).toHaveBeenCalledOnce();
  });

  it('waits for a slow helper for as long as it works', () => {
    forbidSleep();
    const job = openJob(({ seconds, finish }) => {
      if (seconds === 16) finish();
      return seconds;
    });
    expect(job.run()).toBe(2);
    expect(job.fail).not.toHaveBeenCalled();
  });
});
