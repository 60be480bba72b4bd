/** How numbers and names are written in tables. */
import type { Timing } from '../harness/task.js';

export function figure(value: number, digits = 3): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: digits });
}

export function duration(ms: number): string {
  if (ms >= 1000) return `${figure(ms / 1000)} s`;
  if (ms >= 1) return `${figure(ms)} ms`;
  return ms >= 0.001 ? `${figure(ms * 1e3)} µs` : `${figure(ms * 1e6)} ns`;
}

export function plusOrMinus(share: number): string {
  return `±${Math.round(100 * share)}%`;
}

export function withSpread({ median, spread, rounds }: Timing): string {
  return rounds.length > 1 ? `${duration(median)} ${plusOrMinus(spread)}` : duration(median);
}

export function times(ratio: number): string {
  return `${ratio < 100 ? ratio.toFixed(ratio < 2 ? 2 : 1) : figure(ratio)}×`;
}

export function code(name: string): string {
  return `\`${name}\``;
}
