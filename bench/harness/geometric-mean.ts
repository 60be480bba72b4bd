/** The average for ratios, and for times of different sizes: halving one value offsets doubling another. */
export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
