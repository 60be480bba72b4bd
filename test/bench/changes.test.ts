import { expect, it } from 'vitest';
import { Changes } from '../../bench/games/changes.js';

// Every contender shares this code, so comparing their answers cannot find a mistake in it.
it('reports who entered and left, for each watcher apart', () => {
  const changes = new Changes(2, 10);
  const frame = (...seen) => {
    changes.startFrame();
    // The 9 is past the count, as stale ids are in a reused array.
    seen.forEach((ids, watcher) => changes.track(watcher, Uint32Array.of(...ids, 9), ids.length));
    return { entered: [...changes.entered.view()], left: [...changes.left.view()] };
  };
  expect(frame([1, 2], [2])).toEqual({ entered: [0, 1, 0, 2, 1, 2], left: [] });
  expect(frame([3, 2, 4], [1])).toEqual({ entered: [0, 3, 0, 4, 1, 1], left: [0, 1, 1, 2] });
  expect(frame([], [1])).toEqual({ entered: [], left: [0, 3, 0, 2, 0, 4] });
});
