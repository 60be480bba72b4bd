// How a run picks its share of a large crossing. With `VITE_EVERY_CASE=1` it takes all of it.
import { AXES, SHAPES } from './matrix.js';

/** Vite passes on variables with this prefix, to browsers too. */
export const isQuickRun = !import.meta.env?.VITE_EVERY_CASE;

/**
 * All the cases, or in a quick run one in every `step`, from a start that moves with `turn`.
 * Give each enclosing case its own turn: any `step` turns in a row then reach every case.
 */
export function spread<T>(cases: readonly T[], turn: number, step = SHAPES.length) {
  return cases.filter((_, i) => !isQuickRun || (i + turn) % Math.min(step, cases.length) === 0);
}

/** A turn with which the shapes of any one set of axes reach every case, each set in a different pairing. */
export const turnOf = ({ axes, shape }) => AXES.indexOf(axes) + SHAPES.indexOf(shape);
