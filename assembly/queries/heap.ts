// Telling from a sample that `pairs` would find far too many. Finding that out pair by pair takes seconds.

import { SMALLEST_HEAP } from '../base/limits';
import { hashToRange } from '../base/numbers';
import { Index } from '../index/index';
import { Limit } from '../protocol';
import { loadBody } from '../store/bodies';
import { candidates, itemBody, probeBody, query } from '../workspace/workspace';
import { batch, countInMasks } from './batch';
import { listNearBody } from './near-body';

// An item is *crowded* if it has so many times its share of the longest answer. In an answer that fits, at most one item in
// four can be, and the odds that then 56 of a sample of 64 are, are below 1e-24.
const CROWDED = 4;
const SAMPLE = 64;
const MOST_UNCROWDED = 8;

/** Ids to draw, of which some are absent or masked out. */
const MOST_DRAWS = 4096;

function hasNeighbors(index: Index, id: i32, wanted: i32): bool {
  candidates.ids[0] = id;
  loadBody(index.items, candidates.ids, 1, itemBody);
  probeBody.splat(itemBody);
  query.begin(batch.mask, id);
  listNearBody(index, batch.maxDistance, wanted);
  // The join that may follow has a narrow phase of its own.
  query.exactTest = null;
  index.tested += query.tested;
  return candidates.count >= wanted;
}

/** For the pairs among all the items in the batch's mask, once the index has been prepared. */
export function isHeap(index: Index): bool {
  const items = index.items;
  if (items.size < SMALLEST_HEAP) return false;
  const count =
    items.sharedLayers & batch.mask ? items.size : countInMasks(index, batch.mask, batch.mask, i32.MAX_VALUE);
  if (count < SMALLEST_HEAP) return false;
  const wanted = (2 * CROWDED * Limit.Results) / count + 1;

  for (let draw = 0, crowded = 0, others = 0; draw < MOST_DRAWS && others <= MOST_UNCROWDED; draw++) {
    const id = hashToRange(draw, items.idEnd);
    if (!(items.layers[id] & batch.mask)) continue;
    if (hasNeighbors(index, id, wanted)) crowded++;
    else others++;
    if (crowded == SAMPLE - MOST_UNCROWDED) return true;
  }
  return false;
}
