// Reading items from the snapshot as bodies, and keeping an oriented box's body there.

import { F, I, M } from 'lanes';
import { Words } from '../base/pointer';
import { Shape } from '../protocol';
import { Body, Rows } from '../shapes/body';
import { Items } from './items';

/** The vectors of a body that a record holds, in its order. */
@inline function vectorOf(body: Body, vector: i32): Rows {
  return vector < 2 ? body.centre.from(3 * vector) : body.half.from(3 * (vector - 2));
}

function readRecords(items: Items, body: Body): void {
  const step = <usize>(4 * items.recordLength);
  let at = items.records.at(0);
  for (let vector = 0; vector < 3 + items.dims; vector++) {
    const rows = vectorOf(body, vector);
    for (let axis = 0; axis < items.dims; axis++, at += 4) rows[axis] = F.lookUp(at, step, body.idsAt);
  }
}

/** Keeps the oriented box in a body's first lane as the record of `id`, and its bounds in the columns. */
export function writeRecord(items: Items, id: i32, body: Body): void {
  const dims = items.dims;
  let to = items.records.from(id * items.recordLength);
  for (let vector = 0; vector < 3 + dims; vector++, to = to.from(dims))
    for (let axis = 0; axis < dims; axis++) to[axis] = load<f32>(vectorOf(body, vector).at(axis));
  for (let axis = 0; axis < dims; axis++) items.field(dims + axis)[id] = load<f32>(body.extent.at(axis));
}

/** Fills a body's lanes with the first of `count` ids. Lanes to spare repeat the very first. */
export function loadBody(items: Items, ids: Words, count: i32, body: Body): void {
  const dims = items.dims;
  I.store(body.idsAt, I.choose(M.first(count), I.load(ids.at(0)), I.splatAt(ids.at(0))));
  body.begin(items.shape, dims);
  if (items.isOriented) return readRecords(items, body);

  for (let axis = 0; axis < dims; axis++) {
    body.centre[axis] = F.lookUp(items.field(axis).at(0), 4, body.idsAt);
    if (body.isBox) body.extent[axis] = body.half[axis] = F.lookUp(items.field(dims + axis).at(0), 4, body.idsAt);
  }
  if (items.shape == Shape.Sphere) body.radius[0] = F.lookUp(items.field(dims).at(0), 4, body.idsAt);
}
