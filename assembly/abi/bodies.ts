// Exports that work on items as bodies: passing them to another index, and finding the normals of an answer once the
// bindings have settled which items it has.

import { F, LANES } from 'lanes';
import { Reals, Words, words } from '../base/pointer';
import { Index } from '../index/index';
import { touch } from '../predicates/ray';
import { Arg, Limit } from '../protocol';
import { countInMasks } from '../queries/batch';
import { findContact } from '../shapes/contact';
import { findTouchNormal } from '../shapes/touch-normal';
import { loadBody } from '../store/bodies';
import { BODY_PAGE_BYTES, bodyPage, itemBody, query, slabs } from '../workspace/workspace';
import { pointArg, realArgs, vectorArg } from './arguments';

/** How many items are in both masks, or some number from `enough` up. */
export function countMasked(index: Index, maskA: i32, maskB: i32, enough: i32): i32 {
  return (maskA & maskB) == -1 ? index.items.size : countInMasks(index, maskA, maskB, enough);
}

/** Readies an index for `pageMasked`, which may not change it. Returns one more than its highest id. */
export function prepareProbes(index: Index): i32 {
  index.layerSummary.fill(index.items);
  return index.items.tightenIdEnd();
}

function fillPage(index: Index, ids: Words, count: i32): void {
  for (let i = 0; i < count; i += LANES) loadBody(index.items, ids.from(i), count - i, bodyPage.item(i));
}

/**
 * Fills the body page from a range's first word of 32 ids that has any items in both masks, and returns how
 * many. It writes no more of the workspace, since another index is in the middle of a query.
 */
export function pageMasked(index: Index, firstId: i32, endId: i32, maskA: i32, maskB: i32): i32 {
  const items = index.items;
  const ids = words(changetype<usize>(bodyPage) + BODY_PAGE_BYTES);
  const count = index.layerSummary.list(items, firstId, min(endId, items.idEnd), maskA, maskB, ids, 1);
  fillPage(index, ids, count);
  return count;
}

/** Fills it with the first `count` of Area.Ids. */
export function pageListed(index: Index, count: i32): void {
  fillPage(index, index.scratchLayout.ids, count);
}

/** Copies `slabs.normal` to its place in Area.Exchange, which gets a column of Limit.BodiesInPage for each axis. */
function postNormals(index: Index, place: i32): void {
  const normals = changetype<Reals>(index.scratchLayout.bottom).from(place);
  // Adding 0 turns -0 into 0.
  for (let axis = 0; axis < index.items.dims; axis++)
    F.store(normals.at(axis * Limit.BodiesInPage), F.add(slabs.normal[axis], F.splat(0)));
}

/** Finds the normals of a sweep that hits the first `count` of Area.Ids. They go where `postNormals` puts its own. */
export function findNormals(index: Index, count: i32): void {
  const arrays = index.scratchLayout;
  const normals = changetype<Reals>(arrays.bottom);
  const cast = query.ray.cast;
  cast.aimBetween(pointArg, vectorArg, realArgs[Arg.Radius]);
  for (let i = 0; i < count; i++) {
    if (i % LANES == 0) loadBody(index.items, arrays.ids.from(i), count - i, itemBody);
    const normal = findTouchNormal(cast, itemBody.item(i % LANES), touch);
    for (let axis = 0; axis < index.items.dims; axis++) normals[axis * Limit.BodiesInPage + i] = <f32>normal[axis] + 0;
  }
}

/** Finds the contacts from the first `count` of Area.Ids to the bodies in the page. Their depths go to Area.Distances. */
export function findContacts(index: Index, count: i32): void {
  const arrays = index.scratchLayout;
  for (let i = 0; i < count; i += LANES) {
    loadBody(index.items, arrays.ids.from(i), count - i, itemBody);
    F.store(arrays.keys.at(i), F.add(findContact(itemBody, bodyPage.item(i), slabs), F.splat(0)));
    postNormals(index, i);
  }
}
