// A request, with the working arrays that some calls keep from one to the next.

import type { Questions } from '../check/questions.js';
import { Request } from '../check/request.js';
import type { FilterRun } from './filter.js';
import type { Refiner } from './refine.js';

export class Call extends Request {
  /** The part of a point that an `'xz'` index ignores, at its place. */
  readonly ignored = new Float64Array(2);
  questions: Questions | undefined = undefined;
  filterRun: FilterRun | undefined = undefined;
  refiner: Refiner | undefined = undefined;
  /** Links an index's idle calls. */
  next: Call | undefined = undefined;
}
