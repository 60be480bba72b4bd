// Finding query options that a call does not take, and guessing what was meant.

import { isList, show } from './refuse.js';
import { Query } from './request.js';
import { isResult } from './results.js';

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

/** A message for each mistake. Runs none of the getters, since each option is read only once. */
function findMistakes(signature: Signature, options: object): string[] {
  const { call, options: known } = signature;
  if (isResult(options) || isList(options)) {
    const value = isList(options) ? show(options) : 'a result';
    const hint = isResult(options) && known.includes('out') ? ' Did you mean { out: result }?' : '';
    return [`the options of ${call} must be an object of ${known.join(', ')}, but are ${value}.${hint}`];
  }
  // These have a refusal of their own where they are not taken.
  const refused = call === 'track' ? [] : call === 'sweepEach' ? ['filter', 'refine'] : SINGLE;
  const unknown = Object.keys(options).filter((key) => !known.includes(key) && !refused.includes(key));
  return unknown.flatMap((key) => {
    const { get, value } = Object.getOwnPropertyDescriptor(options, key)!;
    if (!get && value === undefined) return [];
    return `${key} is not an option of ${call}, which takes ${known.join(', ')}.${suggest(key, signature)}`;
  });
}

/** Reports the unknown options of all the indexes of one `load`. */
export class OptionChecker {
  /** Whether every call is checked, and a mistake throws. */
  readonly isStrict: boolean;
  private readonly warned = new Set<string>();

  constructor(isStrict: boolean) {
    this.isStrict = isStrict;
  }

  check(query: Query, options: object): void {
    for (const message of findMistakes(SIGNATURES[query], options)) {
      if (this.isStrict) throw new TypeError(message);
      if (this.warned.has(message)) continue;
      this.warned.add(message);
      console.warn(`nearfield: ${message} It is ignored.`);
    }
  }
}
