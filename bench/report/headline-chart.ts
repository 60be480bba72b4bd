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

/** Times as bars. Each panel has a linear scale of its own. */
export function headlineChart(panels: Panel[], caption: string): string {
  const parts: string[] = [];
  let y = -8;
  for (const { title, bars } of panels) {
    parts.push(text(MARGIN, (y += 36), title, 'title'));
    y += 4;
    const slowest = Math.max(...bars.map(({ time }) => time));
    for (const { label, time, backend } of bars.toSorted((a, b) => a.time - b.time)) {
      y += PITCH;
      const width = Math.max((LONGEST * time) / slowest, 1);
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
    }
  }
  return picture('nearfield beside JavaScript', `Time a call; shorter is better. ${caption}`, y + 14, parts);
}
