// Who entered and left, for each class of result.
import type { Spatial, Tracker } from 'nearfield';
import type { Report } from '../report.js';

export function trackChanges(spatial: Spatial, report: Report): void {
  const index = spatial.createIndex({ capacity: 5 });
  index.buildFrom([0, 0, 2, 0, 7, 0, 9, 0, 12, 0]);
  const tracker: Tracker = spatial.createTracker();

  for (const x of [0, 4, 8]) {
    const { entered, left } = tracker.track(index.withinRadius([x, 0], 5), { enterDistance: 3 });
    report.answer(`tracked Hits at ${x}`, [entered.ids, left.ids, entered.distances]);
    tracker.forget(1);
  }

  tracker.clear();
  for (const distance of [2, 5, 3]) {
    const { entered, left } = tracker.track(index.pairs({ distance }));
    report.answer(`tracked Pairs within ${distance}`, [entered.ids, left.ids]);
    tracker.forget(0, 'a');
    tracker.forget(4, 'b');
  }

  tracker.clear();
  for (const points of [
    [0, 0, 9, 0],
    [1, 0, 4, 0, 12, 0],
    [2, 0],
  ]) {
    const { entered, left } = tracker.track(index.withinRadiusEach(points, 3));
    report.answer(`tracked rows at ${points}`, [entered.offsets, entered.ids, left.offsets, left.ids]);
    tracker.forget(0, 'row');
  }
  tracker[Symbol.dispose]();
  tracker.dispose();
}
