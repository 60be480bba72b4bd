const FRAMES = 5;

function crowdOn(spatial) {
  const index = spatial.createIndex({ capacity: 30_000 });
  for (let i = 0; i < 60_000; i++) index.positions[i] = (i * i * 0.37) % 500;
  index.build(30_000);
  const points = index.positions.slice(0, 10_000);
  return () =>
    [
      index.neighbors(8).ids,
      index.pairs({ distance: 9, sorted: false }).ids,
      index.nearestEach(points, 5).offsets,
      index.neighborSums({ distance: 6 }).pushes,
    ].map((array) => array.reduce((hash, it) => (Math.imul(hash, 31) + 1024 * it) | 0, 0));
}

/** Asks the same large batches with threads and without, and describes what happened in JSON. */
export async function compareThreads(load, options) {
  const spatial = await load(options);
  const { threads, threadsFallbackReason } = spatial;
  const [shared, alone] = [spatial, await load()].map(crowdOn);

  // The caller fails to claim a part only if a worker has it.
  let hasHelped = false;
  const { compareExchange } = Atomics;
  Atomics.compareExchange = (...args) => {
    const found = compareExchange(...args);
    hasHelped ||= found !== args[2];
    return found;
  };
  let isSame = true;
  for (let frame = 0; frame < FRAMES || (threads > 1 && !hasHelped && frame < 300); frame++)
    isSame &&= `${shared()}` === `${alone()}`;
  spatial.dispose();
  isSame &&= `${shared()}` === `${alone()}`;
  return JSON.stringify({ threads, threadsFallbackReason, isSame, hasHelped });
}
