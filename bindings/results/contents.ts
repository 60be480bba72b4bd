// A result as plain data: what JSON, consoles and deep comparisons see of it.

type Elements = Uint32Array | Float32Array;

export type Contents = Record<string, number | Elements>;

/** The arrays that a result may have. Those after `pushes` are left out when they are empty. */
const ARRAYS = ['offsets', 'ids', 'distances', 'counts', 'pushes', 'normals', 'depths', 'pulls', 'totals'];

export function contentsOf(result: { count: number }): Contents {
  const contents: Contents = { count: result.count };
  ARRAYS.forEach((name, i) => {
    const array = (result as unknown as Record<string, Elements | undefined>)[name];
    if (array && (array.length > 0 || i <= ARRAYS.indexOf('pushes'))) contents[name] = array;
  });
  return contents;
}

export function toJson(contents: Contents): object {
  const plain = (value: number | Elements): unknown =>
    typeof value === 'number' ? value : Array.from(value);
  return Object.fromEntries(Object.entries(contents).map(([name, value]) => [name, plain(value)]));
}
