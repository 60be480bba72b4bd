// Which of the lines that walls were made from are closed. That goes by the snapshot, so a line with a wall removed, or moved
// away from its neighbour, encloses nothing.

import { fillWords } from '../base/pointer';
import { Items } from '../store/items';
import { Index } from './index';

/** In 2D a wall's record starts with the x and y of each end. */
@inline function leadsTo(items: Items, id: i32, next: i32): bool {
  return items.recordOf(id)[2] == items.recordOf(next)[0] && items.recordOf(id)[3] == items.recordOf(next)[1];
}

/** All the layers of the walls from `first` to `end`, if those that are on any form a loop. Otherwise 0. */
function layersIfClosed(items: Items, first: i32, end: i32): i32 {
  let layers = 0;
  let last = end - 1;
  while (last > first && !items.layers[last]) last--;
  for (let id = first; id < end; id++) {
    if (!items.layers[id]) continue;
    if (!leadsTo(items, last, id)) return 0;
    layers |= items.layers[(last = id)];
  }
  return layers;
}

/** Fills `index.closedLayers`, unless no item has changed since it last did. */
export function findClosedLines(index: Index): void {
  if (index.knowsClosedLines) return;
  const lines = index.arrays.lines;
  const idEnd = index.items.idEnd;
  for (let first = 0, end = 0; first < idEnd; first = end) {
    while (end < idEnd && lines[end] == lines[first]) end++;
    fillWords(index.closedLayers.from(first), lines[first] ? layersIfClosed(index.items, first, end) : 0, end - first);
  }
  index.knowsClosedLines = true;
}
