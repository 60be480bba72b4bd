// How a result looks in JSON and in consoles.

import type { Storage } from './storage.js';

type Elements = Uint32Array | Float32Array;

export type Inspect = (value: unknown, options: unknown) => string;

/** The arrays that a result may have. Those after `pushes` are left out when they are empty. */
const ARRAYS = ['offsets', 'ids', 'distances', 'counts', 'pushes', 'normals', 'depths', 'pulls', 'totals'];

function contentsOf(result: { count: number }, convert: (array: Elements) => unknown): object {
  const contents: Record<string, unknown> = { count: result.count };
  ARRAYS.forEach((name, i) => {
    const array = (result as unknown as Record<string, Elements | undefined>)[name];
    if (array && (array.length > 0 || i <= ARRAYS.indexOf('pushes'))) contents[name] = convert(array);
  });
  return contents;
}

export function toJson(result: { count: number }): object {
  return contentsOf(result, (array) => Array.from(array));
}

export function toText(result: { count: number }, options: unknown, inspect: Inspect): string {
  const contents = contentsOf(result, (array) => array);
  return `${result.constructor.name} ${inspect(contents, options)}`;
}

// A browser's console runs no getter and has no hook, so a result repeats its contents under these keys.
const COUNT = Symbol('count');
const OFFSETS = Symbol('offsets');
const IDS = Symbol('ids');
const DISTANCES = Symbol('distances');
const NORMALS = Symbol('normals');
const DEPTHS = Symbol('depths');
/** By `Sum`. */
const SUMS = ['pushes', 'pulls', 'totals', 'counts'].map((name) => Symbol(name));

type Shown = Record<symbol, unknown>;

/** Gives a new result all its keys at once: adding them later would leave the engine too many shapes to cache. */
export function showNothing(
  result: object,
  { offsets, ids, distances }: Storage,
  arrays: 0 | 1 | 2 | 3,
): void {
  const shown = result as Shown;
  shown[COUNT] = 0;
  if (arrays === 3) shown[OFFSETS] = offsets.array;
  if (arrays >= 1) shown[IDS] = ids.array;
  if (arrays >= 2) shown[DISTANCES] = distances.array;
}

export function showCount(result: object, count: number): void {
  try {
    (result as Shown)[COUNT] = count;
  } catch {
    // A frozen result is still a good one.
  }
}

/** Shows them whole, with their spare room, since a view of the part in use would be garbage. */
function showArrays(result: object, { offsets, ids, distances, normals }: Storage): void {
  try {
    if (offsets.isNew) (result as Shown)[OFFSETS] = offsets.array;
    if (ids.isNew) (result as Shown)[IDS] = ids.array;
    if (distances.isNew) (result as Shown)[DISTANCES in result ? DISTANCES : DEPTHS] = distances.array;
    if (normals.isNew) (result as Shown)[NORMALS] = normals.array;
  } catch {
    // A frozen result is still a good one.
  }
  offsets.isNew = ids.isNew = distances.isNew = normals.isNew = false;
}

/** Call when a result has been filled. */
export function showContents(result: object, storage: Storage): void {
  showCount(result, storage.count);
  if (storage.ids.isNew || storage.distances.isNew || storage.offsets.isNew || storage.normals.isNew)
    showArrays(result, storage);
}

export function showSums(result: object, { count, sums }: Storage): void {
  showCount(result, count);
  for (let sum = 0; sum < SUMS.length; sum++) Reflect.set(result, SUMS[sum], sums!.arrays[sum].array);
}
