// Uses the exports, members and options that have been added since eb9446d. See ../README.md.
import type { Program } from '../report.js';
import { askInBatches } from './batches.js';
import { loadWithNewOptions } from './loading.js';
import { askExactly } from './shapes.js';
import { trackChanges } from './tracker.js';
import { everyWorld } from './worlds.js';

export const program: Program = async (host, report) => {
  const spatial = await loadWithNewOptions(host, report);
  for (const world of everyWorld(spatial)) {
    askExactly(world, report);
    askInBatches(host, world, report);

    const restored = { ...world, index: spatial.restore(world.index.save()) };
    askExactly(restored, report);
    for (const index of [world.index, world.walls, restored.index]) index.dispose();
  }
  trackChanges(spatial, report);
  spatial.dispose();
};
