// The kernel's exports. `ctx` is the address of a context and `index` of an index's block. Other arguments are in the context's
// argument block.

export { measureContexts, openContexts } from '../context/layout';
export { helpersProgress, runPart } from '../context/jobs';
export { contextOfThread, create, describe, heapBase, measure } from './memory';
export { adoptCopied, adoptProposed, adoptSaved, checkProposed, explainInvalid, has, insert } from './items';
export { listPresent, listSaved, proposeFirst, proposeListed, remove, update, updateAll } from './items';
export { ask, commit, prepare, run } from './queries';
export { blocks, commitBlockers, prepareBlockers } from './blockers';
export { cellAt, cellSize, cells, statistic } from './inspect';
export { markMasked, rankListed } from './rank';
export { countMasked, findContacts, findNormals, pageListed, pageMasked } from './bodies';
export { compareFrames, readFrame } from './tracker';
