// Refusing query options that a call does not take, and guessing what was meant.

import { isList, show } from './refuse.js';

export const NO_OPTIONS = Object.freeze({});

/** The key of a result's private side. A `#private` field would be compiled to a slow WeakMap for ES2020. */
export const STORAGE = Symbol('storage');

interface Signature {
  call: string;
  options: string[];
  /** An argument that is easily taken for an option. */
  argument?: string;
}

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

function refuseUnlessAbsent(signature: Signature, options: object, key: string): void {
  const { call, options: known } = signature;
  const isResult = STORAGE in options;
  if (isResult || isList(options)) {
    const value = isList(options) ? show(options) : 'a result';
    const hint = isResult && known.includes('out') ? ' Did you mean { out: result }?' : '';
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

/**
 * States the options that a call takes, of which there may be up to eleven. Returns a function that refuses any other that is set,
 * and reads none of these. `argument` is one that is easily taken for an option.
 */
export function signature<Options>(
  call: string,
  taken: (keyof Options & string)[],
  argument?: string,
): (options: Options) => void {
  const stated = { call, options: taken, argument };
  // An engine compares a key with each of these by address, which is twice as quick as searching a list.
  const [a, b = a, c = a, d = a, e = a, f = a, g = a, h = a, i = a, j = a, k = a] = taken.slice().reverse();
  return (options) => {
    if (options === NO_OPTIONS) return;
    // An array with no keys would pass, and has a `filter`.
    if (Array.isArray(options)) refuseUnlessAbsent(stated, options, '');
    for (const key in options) {
      const isTaken =
        key === a ||
        key === b ||
        key === c ||
        key === d ||
        key === e ||
        key === f ||
        key === g ||
        key === h ||
        key === i ||
        key === j ||
        key === k;
      if (!isTaken) refuseUnlessAbsent(stated, options as object, key);
    }
  };
}
