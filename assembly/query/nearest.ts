// The k nearest to the probe. Guess a radius that holds a few more than k, list all within it, and
// sort those: no heap and hardly a branch. A best-first search stands behind the guess.

import { heap } from '../select/heap';
import { found } from '../select/list';
import { sort } from '../select/sort';
import { greater, lesser, root, toBits } from '../shape/numbers';
import { gather, guessRadius, search } from '../world/walk';
import { World } from '../world/world';
import { Near } from './near';
import { Collector, query } from './query';
import { trim } from './range';

/** More for a large k, whose heap costs more. */
@inline function guessesFor(k: i32): i32 {
  return k < 256 ? 3 : 6;
}

// Up to these k, a heap is quicker than a guess.
const STRUCTURE_HEAP = 1;
const SCAN_HEAP = 24;

/** How many items to aim for so that there are seldom fewer than k. */
@inline export function aimFor(k: i32): i32 {
  return k + (k >> 4) + <i32>(2.2 * sqrt(<f32>k)) + 1;
}

/** Lists at least the k nearest, widening the radius if need be. Returns the radius that did, or 0 on giving up. */
@inline function listByGuess(world: World, k: i32, limit: i32, radius: f32): f32 {
  const aim = aimFor(k);
  query.k = k;

  for (let guess = 0; guess < guessesFor(k) && radius > 0 && radius < Infinity; guess++) {
    const bound = min(toBits(radius), limit);
    found.count = 0;
    query.collect(Collector.Trimmed, bound);
    gather<Near>(world);
    if (query.enough == 0) break;
    if (found.count >= k || bound == limit) return radius;
    if (!world.isScan && 2 * query.tested > world.items.size + query.crowd) break;
    radius *= lesser(root((1.2 * <f32>aim) / (<f32>found.count + 0.5), world.items.dims), 3);
  }
  return 0;
}

/** Lists the k first by a visitor's keys, up to `bound`. */
export function listByHeap<Q>(world: World, k: i32, bound: i32): void {
  found.count = heap.count = 0;
  heap.capacity = k;
  query.collect(Collector.Heap, bound);
  search<Q>(world);
  heap.release();
}

/** A grid has no order to search in, so it widens outward until nothing nearer can remain. */
function listByWidening(world: World, k: i32, limit: i32): void {
  query.hint = Infinity;
  if (world.firstLevel) guessRadius(world, aimFor(k));
  let radius = query.hint;
  while (true) {
    if (8 * (query.tested + query.steps) > world.items.size) radius = Infinity;
    const bound = min(toBits(radius), limit);
    listByHeap<Near>(world, k, bound);
    if (found.count == k || bound == limit) return;
    radius = greater(3 * radius, world.grid.cellSize);
  }
}

/** Leaves in `found` the k nearest within `limit`, a key. */
export function findNearest(world: World, k: i32, limit: i32, sorted: bool): void {
  const size = world.items.size;
  found.count = 0;
  if (k == 0) return;

  let radius: f32 = 0;
  if (k >= size >> 1) {
    query.collect(Collector.List, limit);
    gather<Near>(world);
  } else {
    const heapUpTo = world.isScan ? SCAN_HEAP : STRUCTURE_HEAP;
    if (k > heapUpTo) {
      if (query.hint == 0) guessRadius(world, aimFor(k));
      radius = listByGuess(world, k, limit, query.hint);
    }
    if (radius == 0) listByWidening(world, k, limit);
    else if (query.bound < toBits(radius)) radius = 0;
    // Halfway to the radius that would have met the aim, since one count is a noisy measure.
    else radius *= sqrt(root(<f32>aimFor(k) / <f32>found.count, world.items.dims));
  }

  if (found.count > k && (!sorted || found.count > k + (k >> 1) + 32)) {
    query.k = k;
    trim();
  }
  if (sorted || found.count > k) sort(found, k, true, world.scratch);
  if (query.solid) found.revealDistances();
  query.hint = radius;
}
