// Goes through more memories than Chromium allows at once, each of which is lent to the workers.
import { load } from 'nearfield';
import { watchClaims } from './crowd.js';
import { request, show } from './page.js';

async function playLevels() {
  const spatial = await load(request);
  const claims = watchClaims();
  let helped = 0;
  for (let level = 0; level < 300; level++) {
    const index = spatial.createIndex({ capacity: 150_000 });
    index.build(50_000);
    claims.hasHelped = false;
    for (let frame = 0; frame < 50 && !claims.hasHelped; frame++) index.update();
    helped += claims.hasHelped;
    // No finalizer can run during the first half.
    if (level > 150) await new Promise((resolve) => globalThis.setTimeout(resolve));
  }
  const { threads, threadsFallbackReason } = spatial;
  return JSON.stringify({ threads, threadsFallbackReason, hasHelped: helped > 124 });
}

playLevels().then(show, (error) => show(JSON.stringify({ error: String(error) })));
