import { times } from './format.js';
import type { Check } from './report.js';

/** A check that none of the `figures` passes `most`. It names those that do, or else the highest. */
export function ceilingCheck(what: string, most: number, figures: [string, number][]): Check[] {
  if (figures.length === 0) return [];
  const shown = figures
    .toSorted((a, b) => b[1] - a[1])
    .filter(([, ratio], rank) => rank === 0 || ratio > most);
  const measured = `highest: ${shown.map(([name, ratio]) => `${name} ${times(ratio)}`).join(', ')}`;
  return [{ what, target: `at most ${most}×`, measured, met: shown[0][1] <= most }];
}
