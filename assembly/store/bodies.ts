// Reading items from the caller's arrays as bodies.

import { F, I, M } from 'lanes';
import { Words } from '../base/pointer';
import { Shape } from '../protocol';
import { Body, Rows } from '../shapes/body';
import { turn } from '../shapes/oriented-box';
import { Items } from './items';

function readFields(items: Items, first: i32, end: i32, body: Body, to: Rows): void {
  const step = items.step(first);
  for (let field = first; field < end; field++) to[field - first] = F.lookUp(items.origins[field], step, body.idsAt);
}

/**
 * Fills a body's lanes with the first of `count` ids. Lanes to spare repeat the very first. Items that await their update
 * may hold anything, so no test of a body may depend on its numbers to end.
 */
export function loadBody(items: Items, ids: Words, count: i32, body: Body): void {
  const dims = items.dims;
  I.store(body.idsAt, I.choose(M.first(count), I.load(ids.at(0)), I.splatAt(ids.at(0))));
  body.begin(items.shape, dims);
  readFields(items, 0, dims, body, body.centre);
  readFields(items, dims, items.fields, body, body.isBox ? body.half : body.radius);
  if (items.shape == Shape.Box) for (let axis = 0; axis < dims; axis++) body.extent[axis] = body.half[axis];
  if (!items.isOriented) return;

  const width = items.rotationWidth;
  for (let part = 0; part < width; part++)
    body.rotation[part] = F.lookUp(items.rotations.at(part), 4 * width, body.idsAt);
  turn(body);
}
