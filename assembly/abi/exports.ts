// The kernel's exports. `index` is the address of an index's block, and other arguments are in the argument block.

export { address, create, describe, measure, measureArrays } from './memory';
export { adoptCopied, adoptProposed, adoptSaved, checkProposed, explainInvalid, has, insert } from './items';
export { listIds, listSaved, proposeFirst, proposeListed, remove, update, updateAll } from './items';
export { ask, begin, commit, finish, prepare, run } from './queries';
export { cellAt, cellSize, cells, statistic } from './inspect';
export { markMasked, rankListed } from './rank';
export { countMasked, findContacts, findNormals, pageListed, pageMasked, prepareProbes } from './bodies';
export { compareFrames, readFrame } from './tracker';
export { beginHelping, estimateWork, listRegions, takePosted } from './threads';
export { postSums } from '../queries/sums/merge';
