// An index as its users have it: all the queries, and `save`.

import { STATE } from '../api/item-set.js';
import { MoverQueries } from '../api/movers.js';
import type { Bytes } from '../types/arrays.js';
import { save } from './saving.js';

export class Index extends MoverQueries {
  save(): Bytes {
    const state = this[STATE];
    const block = state.readable();
    state.replaced?.checkPresent(block);
    return save(block);
  }
}
