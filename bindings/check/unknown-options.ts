// Refusing query options that a call does not take, and guessing what was meant.

import { isList, show } from './refuse.js';
import { Query } from './request.js';
import { isResult } from '../results/results.js';

interface Signature {
  call: string;
  options: string[];
  /** An argument that is easily taken for an option. */
  argument?: string;
}

const EACH = ['mask', 'exclude'];
const SINGLE = [...EACH, 'filter'];
const WITHIN = [...SINGLE, 'sorted', 'limit', 'out'];
const RAY = [...SINGLE, 'maxDistance', 'radius', 'limit', 'refine', 'out'];

const SIGNATURES: Record<Query, Signature> = {
  [Query.Nearest]: {
    call: 'nearest',
    options: [...SINGLE, 'maxDistance', 'sorted', 'rings', 'out'],
    argument: 'k',
  },
  [Query.Closest]: { call: 'closest', options: [...SINGLE, 'maxDistance'] },
  [Query.WithinRadius]: { call: 'withinRadius', options: [...WITHIN, 'distances'], argument: 'radius' },
  [Query.WithinBox]: { call: 'withinBox', options: WITHIN },
  [Query.WithinOrientedBox]: { call: 'withinOrientedBox', options: WITHIN },
  [Query.WithinPlanes]: { call: 'withinPlanes', options: WITHIN },
  [Query.Raycast]: { call: 'raycast', options: RAY },
  [Query.Sweep]: { call: 'sweep', options: [...RAY, 'normals'] },
  [Query.Pairs]: {
    call: 'pairs',
    options: ['mask', 'distance', 'between', 'against', 'contacts', 'sorted', 'out'],
  },
  [Query.Neighbors]: { call: 'neighbors', options: ['mask', 'maxDistance', 'between', 'out'], argument: 'k' },
  [Query.NeighborSums]: {
    call: 'neighborSums',
    options: ['mask', 'distance', 'between', 'pulls', 'values', 'out'],
  },
  [Query.NearestEach]: {
    call: 'nearestEach',
    options: [...EACH, 'maxDistance', 'sorted', 'out'],
    argument: 'k',
  },
  [Query.WithinRadiusEach]: {
    call: 'withinRadiusEach',
    options: [...EACH, 'sorted', 'limit', 'distances', 'out'],
    argument: 'radius',
  },
  [Query.SweepEach]: {
    call: 'sweepEach',
    options: [...EACH, 'maxDistance', 'radius', 'limit', 'normals', 'out'],
  },
  [Query.Track]: { call: 'track', options: ['enterDistance'] },
};

/** Words for one idea, here and in other libraries. The first that a call takes is the one suggested. */
const SYNONYMS = [
  'maxDistance distance radius range far enterDistance',
  'mask layers layerMask between',
  'limit k count max maxResults',
  'filter predicate',
  'exclude ignore skip',
  'out output result target',
  'sorted sort',
].map((words) => words.split(' '));

/** Whether they differ only in case, and in at most two adjacent letters; or in short words, one. */
function isMisspelling(given: string, word: string): boolean {
  const [a, b] = [given.toLowerCase(), word.toLowerCase()];
  const shorter = Math.min(a.length, b.length);
  let same = 0;
  while (same < shorter && a[same] === b[same]) same++;
  for (let back = 1; same < shorter && a[a.length - back] === b[b.length - back]; back++) same++;
  return Math.max(a.length, b.length) - same <= Math.min(2, shorter >> 1);
}

function suggest(given: string, { options, argument }: Signature): string {
  const synonyms = SYNONYMS.find((words) => words.some((word) => isMisspelling(given, word))) ?? [];
  const option =
    options.find((word) => isMisspelling(given, word)) ?? synonyms.find((word) => options.includes(word));
  if (option) return ` Did you mean ${option}?`;
  return argument && synonyms.includes(argument) ? ` Did you mean the argument ${argument}?` : '';
}

/** Each has a reason of its own for being refused by a batch. */
const FOR_SINGLE_QUERIES: Record<string, string> = {
  filter: ' A batch chooses its items by mask.',
  exclude: ' A batch chooses its items by mask.',
  refine: ' It is for raycast and sweep.',
};

function refuseUnlessAbsent(query: Query, options: object, key: string): void {
  const signature = SIGNATURES[query];
  const { call, options: known } = signature;
  if (isResult(options) || isList(options)) {
    const value = isList(options) ? show(options) : 'a result';
    const hint = isResult(options) && known.includes('out') ? ' Did you mean { out: result }?' : '';
    throw new TypeError(
      `the options of ${call} must be an object of ${known.join(', ')}, but are ${value}.${hint}`,
    );
  }
  // What a polyfill has put on every object is no option.
  if (key in Object.prototype) return;
  const value = (options as Record<string, unknown>)[key];
  if (value === undefined) return;
  const hint = suggest(key, signature) || (FOR_SINGLE_QUERIES[key] ?? '');
  throw new TypeError(
    `${key} (${show(value)}) is not an option of ${call}, which takes ${known.join(', ')}.${hint}`,
  );
}

/** A bit for each option, those of the quickest calls first. An engine compares keys with these constants by address. */
// prettier-ignore
function bitOf(key: string): number {
  switch (key) {
    case 'out': return 1 << 0;
    case 'mask': return 1 << 1;
    case 'maxDistance': return 1 << 2;
    case 'exclude': return 1 << 3;
    case 'sorted': return 1 << 4;
    case 'limit': return 1 << 5;
    case 'radius': return 1 << 6;
    case 'distances': return 1 << 7;
    case 'filter': return 1 << 8;
    case 'rings': return 1 << 9;
    case 'refine': return 1 << 10;
    case 'normals': return 1 << 11;
    case 'distance': return 1 << 12;
    case 'between': return 1 << 13;
    case 'against': return 1 << 14;
    case 'contacts': return 1 << 15;
    case 'pulls': return 1 << 16;
    case 'values': return 1 << 17;
    case 'enterDistance': return 1 << 18;
    default: return 0;
  }
}

/** By `Query`, the bits of the options that it takes. */
const TAKEN = Int32Array.from(Object.values(SIGNATURES), ({ options }) =>
  options.reduce((bits, key) => bits | bitOf(key), 0),
);

/** Refuses any option that is set, and that the call does not take. It reads none of the others. */
export function checkOptions(query: Query, options: object): void {
  // An array with no keys would pass, and has a `filter`.
  if (Array.isArray(options)) refuseUnlessAbsent(query, options, '');
  const taken = TAKEN[query];
  for (const key in options) if (!(bitOf(key) & taken)) refuseUnlessAbsent(query, options, key);
}
