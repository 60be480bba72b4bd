/** A flock's frame: for each boid, the sums that separation, cohesion and alignment are steered by. */

export const SKY_SIDE = 240;

export function flockAnswer(
  sums: Record<'counts' | 'pushes' | 'pulls' | 'totals', Iterable<number>>,
): Float64Array {
  return Float64Array.from([...sums.counts, ...sums.pushes, ...sums.pulls, ...sums.totals]);
}
