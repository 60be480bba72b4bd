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

/** The place of the counter from which threads claim parts: `Control.Next`. */
const NEXT_PART = 16;

/** The caller skips a part's number only if a worker has claimed it. */
export function watchClaims() {
  const claims = { hasHelped: false };
  const { add } = Atomics;
  let last = -1;
  Atomics.add = (array, place, value) => {
    const before = add(array, place, value);
    claims.hasHelped ||= place === NEXT_PART && before > last + 1;
    last = place === NEXT_PART ? before : -1;
    return before;
  };
  return claims;
}

/** Asks the same large batches with threads and without, and describes what happened in JSON. */
export async function compareThreads(load, options) {
  const spatial = await load(options);
  const { threads, threadsFallbackReason } = spatial;
  const [shared, alone] = [spatial, await load()].map(crowdOn);

  const claims = watchClaims();
  let isSame = true;
  for (let frame = 0; frame < FRAMES || (threads > 1 && !claims.hasHelped && frame < 300); frame++)
    isSame &&= `${shared()}` === `${alone()}`;
  spatial.dispose();
  isSame &&= `${shared()}` === `${alone()}`;
  return JSON.stringify({ threads, threadsFallbackReason, isSame, ...claims });
}
