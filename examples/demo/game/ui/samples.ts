/** Figures are taken over this many of the latest replayed frames. */
export const SAMPLES = 80;

/** With fewer samples than this a median is still mostly noise. */
const FEWEST_SAMPLES = 5;

/** NaN until it can be trusted. */
export function median(times: number[]): number {
  return times.length < FEWEST_SAMPLES ? NaN : [...times].sort((a, b) => a - b)[times.length >> 1];
}
