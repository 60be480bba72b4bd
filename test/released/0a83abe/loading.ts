// `debug` and `threads`, and what shows mistakes and results.
import type { Spatial } from 'nearfield';
import type { Host, Report } from '../report.js';

function throws(action: () => unknown): boolean {
  try {
    action();
    return false;
  } catch {
    return true;
  }
}

export async function loadWithNewOptions({ library, backend }: Host, report: Report): Promise<Spatial> {
  const strict = await library.load({ backend, debug: true });
  const index = strict.createIndex({ capacity: 2, structure: 'kd-tree' });
  index.buildFrom([0, 0, 3, 4]);
  report.answer('structure', index.structure);
  report.answer('a result as JSON', JSON.stringify(index.nearest([0, 0], 2)));
  report.check(
    'debug refuses an unknown option',
    throws(() => index.pairs({ distance: 1, ...{ radius: 1 } })),
  );
  index.positions[0] = 1;
  report.check(
    'debug refuses a query before an update',
    throws(() => index.closest([0, 0])),
  );
  report.check(
    'restore refuses bytes that are cut short',
    throws(() => strict.restore(index.save().subarray(0, 40))),
  );

  const most = await library.load({ backend, threads: 'auto' });
  report.check('auto takes up to 8 threads', most.threads >= 1 && most.threads <= 8);
  most.dispose();
  const spatial = await library.load({ backend, threads: 2 });
  report.check('fewer threads have a reason', (spatial.threads === 2) === !spatial.threadsFallbackReason);
  return spatial;
}
