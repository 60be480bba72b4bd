// `neighborSums` in float64, with how far each sum may be from it.
import { project, widen, widthOf } from './items.js';
import type { Answer, Options, Oracle } from './oracle.js';
import { range } from './random.js';

/** Of the largest scale in a term's own row. */
const errorOf = (scales: number[], least: number) => 1e-4 * scales.reduce((a, b) => Math.max(a, b), least);

function expectedSums(oracle: Oracle, { distance = 0, mask, between, pulls, values }: Options) {
  const { axes } = oracle.format;
  const present = oracle.ids();
  const reach = Math.fround(distance);
  const valueOf = (id: number) => project(axes, values, id * widthOf(axes));
  const rows = oracle.neighborRows(range((present.at(-1) ?? -1) + 1), Infinity, {
    mask,
    between,
    maxDistance: reach,
  });
  const zero = project(axes, [0, 0, 0]);
  const sums = { pushes: [], pulls: [], totals: [] };
  const add = (member: string, terms: number[][], allowed: number) => {
    const sum = widen(
      axes,
      zero.map((_, axis) => terms.reduce((total, term) => total + term[axis], 0)),
      0,
    );
    for (const value of sum) sums[member].push({ value, allowed: allowed + Math.abs(value) * 2 ** -23 });
  };

  rows.forEach((row, id) => {
    const own = oracle.body(id);
    const error = errorOf(
      row.map((other) => reach + own.radius + oracle.body(other.id).radius),
      2 ** -60,
    );
    let pushError = row.length * error;
    const offsets = row.map((other) => oracle.body(other.id).centre.map((x, axis) => x - own.centre[axis]));
    const pushes = row.map((other, i) => {
      const { radius } = oracle.body(other.id);
      const apart = Math.hypot(...offsets[i]);
      const length =
        (reach + own.radius + radius - apart) *
        (own.radius + radius > 0 ? radius / (own.radius + radius) : 0.5);
      if (apart > error * 1e-15) return offsets[i].map((x) => (-x / apart) * length);
      // Items in one place may part in any direction.
      pushError += length;
      return zero;
    });
    add('pushes', pushes, pushError);
    if (pulls) add('pulls', offsets, row.length * error);
    if (!values) return;
    const theirs = row.map((other) => valueOf(other.id));
    add('totals', theirs, row.length * errorOf(theirs.flat().map(Math.abs), 2 ** -100));
  });
  return { counts: rows.map((row) => ({ value: row.length, allowed: 0 })), ...sums };
}

/** Returns a function that says what is wrong with an answer, if anything is. */
export function sumsJudge(oracle: Oracle, options: Options) {
  const expected = expectedSums(oracle, options);
  return (answer: Answer) => {
    for (const [member, wanted] of Object.entries(expected)) {
      const got = answer[member];
      if (got.length !== wanted.length) return `${got.length} ${member}, not ${wanted.length}`;
      const at = wanted.findIndex(({ value, allowed }, i) => !(Math.abs(got[i] - value) <= allowed));
      if (at >= 0) return `${member}[${at}] is ${got[at]}, not ${wanted[at].value} ± ${wanted[at].allowed}`;
    }
    return undefined;
  };
}
