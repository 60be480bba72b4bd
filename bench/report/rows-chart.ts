import type { Backend } from 'nearfield';
import { times } from './format.js';
import { BACKEND_COLOURS, line, logScale, MARGIN, picture, tag, text, WIDTH } from './svg.js';

const TITLE = 'Times faster than the fastest peer';
const TICKS = [0.001, 0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000];
const LEFT = 160;
const RIGHT = WIDTH - 80;
const TOP = 56;
const PITCH = 24;
const TARGET_MARK = { stroke: 'currentColor', 'stroke-width': 2 };

function dot(cx: number, cy: number, backend: Backend): string {
  return tag('circle', { cx, cy, r: 5.5, fill: BACKEND_COLOURS[backend] });
}

function legend(backends: Backend[]): string[] {
  const at = (i: number): number => WIDTH - 75 * (backends.length + 1 - i);
  const last = at(backends.length);
  return [
    ...backends.flatMap((backend, i) => [dot(at(i), 28, backend), text(at(i) + 11, 28, backend)]),
    line(last, 20, last, 36, TARGET_MARK),
    text(last + 8, 28, 'target'),
  ];
}

/** Each row's ratio for each of the `backends`, on a logarithmic scale. */
export function rowsChart(
  rows: { name: string; target?: number; ratios: number[] }[],
  backends: Backend[],
  caption: string,
): string {
  const values = rows.flatMap(({ ratios, target = 1 }) => [...ratios, target, 1]);
  const [low, high] = [Math.min(...values) / 1.2, Math.max(...values) * 1.2];
  const x = logScale(low, high, LEFT, RIGHT);
  const bottom = TOP + rows.length * PITCH;
  const parts = [text(MARGIN, 28, TITLE, 'title'), ...legend(backends)];
  for (const tick of TICKS.filter((it) => it >= low && it <= high)) {
    parts.push(
      line(x(tick), TOP, x(tick), bottom, tick === 1 ? { stroke: 'currentColor', opacity: 0.6 } : undefined),
      text(x(tick), bottom + 12, `${tick}×`, 'faint', 'middle'),
    );
  }
  rows.forEach(({ name, target, ratios }, i) => {
    const y = TOP + (i + 0.5) * PITCH;
    parts.push(text(LEFT - 10, y, name, '', 'end'), line(LEFT, y, RIGHT, y));
    if (target) parts.push(line(x(target), y - 8, x(target), y + 8, TARGET_MARK));
    parts.push(...backends.map((backend, j) => dot(x(ratios[j]), y, backend)).reverse());
    parts.push(text(WIDTH - MARGIN, y, times(ratios[0]), 'strong', 'end'));
  });
  return picture(TITLE, `Figures are for ${backends[0]}. Measured in ${caption}`, bottom + 24, parts);
}
