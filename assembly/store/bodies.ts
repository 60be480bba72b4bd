// Reading items from the snapshot as bodies.

import { I, M } from 'lanes';
import { Words, words } from '../base/pointer';
import { Body } from '../shapes/body';
import { Hull } from '../shapes/hull';
import { Items } from './items';

/** Fills a body's lanes with the first of `count` ids. Lanes to spare repeat the very first. */
export function loadBody(items: Items, ids: Words, count: i32, body: Body): void {
  I.store(body.idsAt, I.choose(M.first(count), I.load(ids.at(0)), I.splatAt(ids.at(0))));
  if (items.hasRecords) items.readBody(body, items.dims, items.records.at(0), 4 * items.recordLength);
  else items.readBody(body, items.dims, items.base, items.pitch);
}

/** Puts one item in every lane. */
export function loadOneBody(items: Items, id: i32, body: Body): void {
  store<i32>(body.idsAt, id);
  loadBody(items, words(body.idsAt), 1, body);
}

@inline export function loadHull(items: Items, id: i32, hull: Hull, spare: Body): void {
  loadOneBody(items, id, spare);
  hull.read(spare);
}
