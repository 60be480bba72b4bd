// The calls of a history as JavaScript, from which to write a test. `write` and `indexOf` are in support/items.ts.
import type { Shape } from 'nearfield';
import type { Item } from '../support/items.js';

const SIZES = { point: [], sphere: ['radius'], box: ['halfSize'], 'oriented-box': ['halfSize', 'rotation'] };

/** Lines are made only when they are shown, as most histories pass. */
export class Transcript {
  readonly lines: (() => string)[] = [];

  add(line: () => string) {
    this.lines.push(line);
  }

  toString() {
    return this.lines.map((line) => line()).join('\n');
  }
}

/** Source text for a value, exact to the bit. */
export function literal(value): string {
  if (Object.is(value, -0)) return '-0';
  if (typeof value === 'string') return `'${value}'`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}(${literal([...value])})`;
  if (typeof value !== 'object' || Object.hasOwn(value, 'toString')) return String(value);
  const members = Object.entries(value).map(([name, it]) => `${name}: ${literal(it)}`);
  return members.length ? `{ ${members.join(', ')} }` : '{}';
}

/** A value that `literal` shows as the given text. */
export const shownAs = (toString: () => string) => ({ toString });

/** Without the sizes that the shape ignores. */
export const trimmed = (item: Item, shape: Shape) =>
  Object.fromEntries(['centre', ...SIZES[shape], 'layers'].map((name) => [name, item[name]]));

/** A filter that shows its ids, which a closure's source would not. */
export function only(ids: Iterable<number>) {
  const accepted = new Set(ids);
  const text = shownAs(() => `(id) => ${literal([...accepted])}.includes(id)`);
  return Object.assign((id: number) => accepted.has(id), text);
}
