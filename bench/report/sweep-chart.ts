import { duration } from './format.js';
import { GREY, line, logScale, MARGIN, PALETTE, picture, tag, text, WIDTH } from './svg.js';

export interface Sweep {
  title: string;
  /** What varies, and the values that it takes. */
  label: string;
  values: number[];
  series: string[];
  /** `times[value][series]` for each scene. */
  panels: { scene: string; times: number[][] }[];
}

const LEFT = 70;
const LEGEND = WIDTH - 150;
const GAP = 30;
const TOP = 70;
const BOTTOM = 350;

const COLOURED = ['quadtree', 'kd-tree', 'bvh', 'grid', 'brute-force', 'spatial-hash', 'hierarchical-grid'];

function look(name: string): Record<string, string | number> {
  if (name === 'auto') return { stroke: 'currentColor', 'stroke-width': 3, 'stroke-dasharray': '2 4' };
  if (!COLOURED.includes(name)) return { stroke: GREY, 'stroke-width': 2, 'stroke-dasharray': '8 4' };
  return { stroke: PALETTE[COLOURED.indexOf(name)], 'stroke-width': 2 };
}

function shortNumber(value: number): string {
  return value < 10_000 ? String(value) : value.toLocaleString('en-US', { notation: 'compact' });
}

/** Time against the value, both logarithmic, with a panel for each scene. */
export function sweepChart({ title, label, values, series, panels }: Sweep, caption: string): string {
  const exponents = panels.flatMap(({ times }) => times.flat().map(Math.log10));
  const [low, high] = [Math.floor(Math.min(...exponents)), Math.ceil(Math.max(...exponents))];
  const y = logScale(10 ** low, 10 ** high, BOTTOM, TOP);
  const decades = Array.from({ length: high - low + 1 }, (_, i) => Number(`1e${low + i}`));
  const pitch = (LEGEND - LEFT) / panels.length;

  const parts = [text(MARGIN, 28, title, 'title')];
  parts.push(...decades.map((time) => text(LEFT - 8, y(time), duration(time), 'faint', 'end')));
  panels.forEach(({ scene, times }, panel) => {
    const left = LEFT + panel * pitch;
    const right = left + pitch - GAP;
    const x = logScale(values[0], values.at(-1)!, left, right);
    const curves = series.map((name, i) => {
      const points = values.map((value, j) => `${x(value).toFixed(1)},${y(times[j][i]).toFixed(1)}`);
      return tag('polyline', { points: points.join(' '), fill: 'none', ...look(name) });
    });
    parts.push(
      text((left + right) / 2, TOP - 14, scene, 'strong', 'middle'),
      text((left + right) / 2, BOTTOM + 32, label, 'faint', 'middle'),
      ...decades.map((time) => line(left, y(time), right, y(time))),
      ...values.map((value) => line(x(value), TOP, x(value), BOTTOM)),
      ...values.map((value) => text(x(value), BOTTOM + 14, shortNumber(value), 'faint', 'middle')),
      // `auto` is listed first and drawn last, over the curve that it follows.
      ...curves.reverse(),
    );
  });
  series.forEach((name, i) => {
    const at = TOP + 8 + 22 * i;
    parts.push(line(LEGEND - 10, at, LEGEND + 12, at, look(name)), text(LEGEND + 20, at, name));
  });
  return picture(title, `Time a call; lower is better. Measured in ${caption}`, BOTTOM + 36, parts);
}
