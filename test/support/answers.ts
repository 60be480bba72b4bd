// Queries as data, and the bit-for-bit comparison of their answers. Needs no test runner.
import { indexOf, loadOf } from './items.js';
import type { Answer, Options, Oracle } from './oracle.js';
import { times } from './random.js';
import { sumsJudge } from './sums.js';

export const SINGLE_CALLS = [
  'nearest',
  'closest',
  'withinRadius',
  'withinBox',
  'withinOrientedBox',
  'withinPlanes',
  'raycast',
  'sweep',
];
export const EACH_CALLS = ['nearestEach', 'withinRadiusEach', 'sweepEach'];
export const CALLS = [...SINGLE_CALLS, ...EACH_CALLS, 'pairs', 'neighbors', 'neighborSums'];

/** Those that an index of this shape takes. The oracle has no distances between turned boxes, but a scan has. */
export const callsFor = (shape: string, isByScan = false) =>
  CALLS.filter((call) =>
    call === 'neighborSums'
      ? shape === 'point' || shape === 'sphere'
      : call !== 'neighbors' || shape !== 'oriented-box' || isByScan,
  );

const SUMS = ['counts', 'pushes', 'pulls', 'totals'];

export interface Query {
  call: string;
  args: unknown[];
  options: Options;
}

export const query = (call: string, args: unknown[], options: Options = {}): Query => ({
  call,
  args,
  options,
});

export function describeQuery({ call, args, options }: Query) {
  const show = (_: string, value: unknown) => {
    if (Object.is(value, -0)) return '-0';
    return typeof value === 'function' || value === Infinity || value === -Infinity ? `${value}` : value;
  };
  return `${call}(${JSON.stringify([...args, options], show).slice(1, -1)})`;
}

/** Runs a query on an index or on the oracle. */
export function ask(target, { call, args, options }: Query, out?: object): Answer {
  const spatial = options.against && loadOf.get(target);
  const against = spatial && indexOf(spatial, options.against.format, options.against.items);
  const result = target[call](
    ...args,
    out || against ? { ...options, out, ...(against && { against }) } : options,
  );
  against?.dispose();
  if (call === 'closest') return { ids: new Uint32Array(result === -1 ? [] : [result]) };
  if (call === 'slideEach') {
    const { positions, grounded, touched } = result;
    const { ids, offsets, normals } = touched;
    return { ids, offsets, normals, totals: positions, counts: Uint32Array.from(grounded) };
  }
  if (call === 'neighborSums') return Object.fromEntries(SUMS.map((name) => [name, result[name]]));
  return {
    ids: result.ids,
    distances: result.distances,
    offsets: result.offsets,
    normals: result.normals ?? new Float32Array(0),
    depths: result.depths ?? new Float32Array(0),
  };
}

export const bitsOf = (array: Uint32Array | Float32Array = new Uint32Array(0)) =>
  new Uint32Array(array.buffer, array.byteOffset, array.length);

/** Where two answers first differ, or `undefined` if they have the same bits. */
export function difference(actual: Answer, expected: Answer) {
  for (const member of ['offsets', 'ids', 'distances', 'normals', 'depths', ...SUMS]) {
    const [got, wanted] = [bitsOf(actual[member]), bitsOf(expected[member])];
    let at = 0;
    while (at < got.length && got[at] === wanted[at]) at++;
    if (at === got.length && at === wanted.length) continue;
    const excerpt = (answer: Answer) =>
      `[${answer[member]?.slice(at, at + 6).join(', ')}] of ${answer[member]?.length}`;
    return `${member} from ${at} on are ${excerpt(actual)}, not ${excerpt(expected)}`;
  }
  return undefined;
}

/** One 64-bit key for each pair, or each id with its distance. */
function sortedKeys(call: string, { ids, distances }: Answer) {
  const bits = bitsOf(distances);
  const words = call === 'pairs' ? ids.slice() : new Uint32Array(2 * ids.length);
  if (call !== 'pairs') ids.forEach((id, i) => ((words[2 * i] = bits[i]), (words[2 * i + 1] = id)));
  return new BigUint64Array(words.buffer).sort();
}

/** Pairs with contacts, put in order. */
function sortedContacts({ ids, normals, depths }: Answer): Answer {
  const order = times(depths.length, (i) => i).sort(
    (i, j) => ids[2 * i] - ids[2 * j] || ids[2 * i + 1] - ids[2 * j + 1],
  );
  const inOrder = (array) => {
    const each = array.length / order.length;
    return array.map((_, at) => array[order[Math.floor(at / each)] * each + (at % each)]);
  };
  return { ids: inOrder(ids), normals: inOrder(normals), depths: inOrder(depths) };
}

function unsortedJudge(oracle: Oracle, { call, args, options: { limit = Infinity, ...options } }: Query) {
  const expected = ask(oracle, { call, args, options: { ...options, sorted: true } });
  if (options.contacts) return (answer: Answer) => difference(sortedContacts(answer), expected);
  const allowed = sortedKeys(call, expected);
  const count = Math.min(limit, allowed.length);
  return (answer: Answer) => {
    const keys = sortedKeys(call, answer);
    if (keys.length !== count) return `${keys.length} results, not ${count}`;
    let next = 0;
    for (const key of keys) {
      while (allowed[next] < key) next++;
      if (allowed[next++] !== key) return `a wrong or repeated result with id ${key >> 32n}`;
    }
    return undefined;
  };
}

/** Judges each row as its single call. */
function unsortedRowsJudge(oracle: Oracle, { call, args: [points, second], options }: Query) {
  const ends = call === 'sweepEach' && oracle.rowsOf(second, {});
  const judges = oracle
    .rowsOf(points, { ...options, second })
    .map(({ point, options: { second, ...own } }, i) =>
      unsortedJudge(oracle, query(call.replace('Each', ''), [point, ends ? ends[i].point : second], own)),
    );
  return ({ offsets, ids, distances }: Answer) => {
    if (offsets.length !== judges.length + 1) return `${offsets.length - 1} rows, not ${judges.length}`;
    const rowOf = (array, i) => array.subarray(offsets[i], offsets[i + 1]);
    return judges.map((one, i) => one({ ids: rowOf(ids, i), distances: rowOf(distances, i) })).find(Boolean);
  };
}

function faultFinder(oracle: Oracle, question: Query) {
  const { call, options } = question;
  if (call === 'neighborSums') return sumsJudge(oracle, options);
  if (options.sorted === false)
    return (EACH_CALLS.includes(call) ? unsortedRowsJudge : unsortedJudge)(oracle, question);
  const expected = ask(oracle, question);
  return (answer: Answer) => difference(answer, expected);
}

/** Asks the oracle once, and returns a function that throws unless it is given a right answer. */
export function judge(oracle: Oracle, question: Query) {
  const fault = faultFinder(oracle, question);
  return (answer: Answer, label = '') => {
    const found = fault(answer);
    if (found) throw new Error(`${label} ${describeQuery(question)}: ${found}`.trim());
  };
}

/** A set of queries whose right answers are worked out once, and which any number of indexes can sit. */
export function exam(oracle: Oracle, questions: Query[]) {
  const judges = questions.map((question) => judge(oracle, question));
  return function assertAnswers(index, label = '') {
    questions.forEach((question, i) => judges[i](ask(index, question), label));
  };
}

/** The rows of a `Neighborhoods`, as arrays of ids. */
export const rowsOf = ({ ids, offsets }: Answer) =>
  times(offsets.length - 1, (row) => [...ids.subarray(offsets[row], offsets[row + 1])]);
