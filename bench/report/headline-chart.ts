/** The README's chart, as SVG. It paints its own background, so it is readable whatever the page's theme. */
import type { Backend } from 'nearfield';
import { duration } from './format.js';

export interface Panel {
  title: string;
  bars: { label: string; time: number; backend?: Backend }[];
}

const WIDTH = 800;
const MARGIN = 20;
const LEFT = 150;
const LONGEST = WIDTH - LEFT - 90;
const PITCH = 24;
/** A bar this many times the next is drawn broken, or it would flatten the rest. */
const OFF_SCALE = 4;

// From Okabe and Ito's palette for colour-blind readers.
const COLOURS = { simd: '#0072b2', scalar: '#56b4e9', js: '#e69f00', peer: '#8b949e' };

const STYLE = `
  svg { color: #1f2328; font: 13px -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; }
  text { fill: currentColor; }
  .paper { fill: #fff; }
  .title { font-size: 15px; font-weight: 600; }
  .strong { font-weight: 600; }
  .faint { font-size: 12px; opacity: 0.72; }
  @media (prefers-color-scheme: dark) {
    svg { color: #e6edf3; }
    .paper { fill: #0d1117; }
  }
`;

/** Text whose middle is at height `y`. */
function text(x: number, y: number, words: string, style: string, anchor = 'start'): string {
  return `<text x="${x}" y="${y + 4.5}" text-anchor="${anchor}" class="${style}">${words}</text>`;
}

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
      const width = Math.ceil(LONGEST * Math.min(time / full, 1));
      const style = backend === 'simd' ? 'strong' : '';
      parts.push(
        text(LEFT - 10, y, label, style, 'end'),
        `<rect x="${LEFT}" y="${y - 8}" width="${width}" height="16" rx="2" fill="${COLOURS[backend ?? 'peer']}"/>`,
        text(LEFT + width + 8, y, duration(time), style),
      );
      if (time > full) parts.push(`<path class="paper" d="M${LEFT + width - 40} ${y + 9}l8 -18h7l-8 18z"/>`);
    }
  }
  const height = y + 50;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img">`,
    '<title>nearfield beside JavaScript</title>',
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="8"/>`,
    ...parts,
    text(WIDTH - MARGIN, y + 30, `Time a call; shorter is better. Measured in ${caption}`, 'faint', 'end'),
    '</svg>\n',
  ].join('\n');
}
