// Uses every export, member and option of eb9446d. Frozen: see ../README.md.
import type { Program } from '../report.js';
import { changeItems, useArrays } from './items.js';
import { makeFrustums } from './frustum.js';
import { lookInside } from './inside.js';
import { loadEveryWay } from './loading.js';
import { askEverything } from './queries.js';
import { makeMistakes } from './refusals.js';
import { readResults } from './results.js';
import { everyWorld } from './worlds.js';

export const program: Program = async (host, report) => {
  const spatial = await loadEveryWay(host, report);
  for (const world of everyWorld(spatial)) {
    lookInside(world, report);
    askEverything(world, report);
    changeItems(world, report);
    world.index.dispose();
  }
  useArrays(spatial, report);
  readResults(host, spatial, report);
  makeFrustums(host, spatial, report);
  makeMistakes(host, spatial, report);
};
