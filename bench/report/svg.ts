/** What the charts share. Each paints its own background, so it is readable whatever the page's theme. */
import type { Backend } from 'nearfield';

export const WIDTH = 800;
export const MARGIN = 20;

// Okabe and Ito's palette for colour-blind readers, with violet for its yellow, which is lost on white.
export const PALETTE = ['#0072b2', '#56b4e9', '#e69f00', '#009e73', '#d55e00', '#cc79a7', '#8250df'];
export const GREY = '#8b949e';
export const BACKEND_COLOURS: Record<Backend, string> = {
  simd: PALETTE[0],
  scalar: PALETTE[1],
  js: PALETTE[2],
};

const STYLE = `
  svg { color: #1f2328; font: 13px -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; }
  text { fill: currentColor; }
  .paper { fill: #fff; }
  .title { font-size: 15px; font-weight: 600; }
  .strong { font-weight: 600; }
  .faint { font-size: 12px; opacity: 0.72; }
  .rule { stroke: currentColor; opacity: 0.15; }
  @media (prefers-color-scheme: dark) {
    svg { color: #e6edf3; }
    .paper { fill: #0d1117; }
  }
`;

type Attributes = Record<string, string | number>;

function escape(words: string): string {
  return words.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function tag(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? +value.toFixed(1) : escape(value)}"`,
  );
  return `<${name}${written.join('')}>${content}</${name}>`;
}

/** Text whose middle is at height `y`. */
export function text(x: number, y: number, words: string, style = '', anchor = 'start'): string {
  return tag('text', { x, y: y + 4.5, 'text-anchor': anchor, ...(style && { class: style }) }, escape(words));
}

export function line(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  look: Attributes = { class: 'rule' },
): string {
  return tag('line', { x1, y1, x2, y2, ...look });
}

/** Maps `low`…`high` onto `from`…`to`, with equal ratios at equal distances. */
export function logScale(low: number, high: number, from: number, to: number): (value: number) => number {
  return (value) => from + ((to - from) * Math.log(value / low)) / Math.log(high / low);
}

/** Frames `parts`, which end at height `bottom`, with a caption below. */
export function picture(title: string, caption: string, bottom: number, parts: string[]): string {
  const height = bottom + 36;
  const content = [
    tag('title', {}, escape(title)),
    tag('style', {}, STYLE),
    tag('rect', { class: 'paper', width: WIDTH, height, rx: 8 }),
    ...parts,
    text(WIDTH - MARGIN, bottom + 16, caption, 'faint', 'end'),
  ];
  const frame = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${WIDTH} ${height}`,
    width: WIDTH,
    height,
  };
  return `${tag('svg', { ...frame, role: 'img' }, `\n${content.join('\n')}\n`)}\n`;
}
