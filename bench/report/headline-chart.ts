import type { Backend } from 'nearfield';
import { duration } from './format.js';
import { BACKEND_COLOURS, GREY, MARGIN, picture, tag, text, WIDTH } from './svg.js';

export interface Panel {
  title: string;
  bars: { label: string; time: number; backend?: Backend }[];
}

const LEFT = 150;
const LONGEST = WIDTH - LEFT - 90;
const PITCH = 24;
/** A bar this many times the next is drawn broken, or it would flatten the rest. */
const OFF_SCALE = 4;

/** Times as bars. Each panel has a linear scale of its own. */
export function headlineChart(panels: Panel[], caption: string): string {
  const parts: string[] = [];
  let y = -8;
  for (const { title, bars } of panels) {
    parts.push(text(MARGIN, (y += 36), title, 'title'));
    y += 4;
    const [slowest, next] = bars.map(({ time }) => time).sort((a, b) => b - a);
    const full = slowest > OFF_SCALE * next && bars.length > 2 ? 1.25 * next : slowest;
    for (const { label, time, backend } of bars.toSorted((a, b) => a.time - b.time)) {
      y += PITCH;
      const width = Math.max(LONGEST * Math.min(time / full, 1), 1);
      const style = backend === 'simd' ? 'strong' : '';
      parts.push(
        text(LEFT - 10, y, label, style, 'end'),
        tag('rect', {
          x: LEFT,
          y: y - 8,
          width,
          height: 16,
          rx: 2,
          fill: backend ? BACKEND_COLOURS[backend] : GREY,
        }),
        text(LEFT + width + 8, y, duration(time), style),
      );
      if (time > full)
        parts.push(tag('path', { class: 'paper', d: `M${LEFT + width - 40} ${y + 9}l8 -18h7l-8 18z` }));
    }
  }
  return picture(
    'nearfield beside JavaScript',
    `Time a call; shorter is better. Measured in ${caption}`,
    y + 14,
    parts,
  );
}
