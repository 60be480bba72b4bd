// A result as plain data: what JSON, consoles and deep comparisons see of it.

type Elements = Uint8Array | Uint32Array | Float32Array;

export interface Contents {
  [name: string]: number | Elements | Contents;
}

/** The arrays that a result may have. Those after `pushes` are left out when they are empty. */
const ARRAYS = 'positions grounded offsets ids distances counts pushes normals depths pulls totals'.split(
  ' ',
);

export function contentsOf(result: { count: number; touched?: { count: number } }): Contents {
  const contents: Contents = { count: result.count };
  ARRAYS.forEach((name, i) => {
    const array = (result as unknown as Record<string, Elements | undefined>)[name];
    if (array && (array.length > 0 || i <= ARRAYS.indexOf('pushes'))) contents[name] = array;
  });
  if (result.touched) contents.touched = contentsOf(result.touched);
  return contents;
}

export function toJson(contents: Contents): object {
  const plain = (value: Contents[string]): unknown =>
    typeof value === 'number' ? value : ArrayBuffer.isView(value) ? Array.from(value) : toJson(value);
  return Object.fromEntries(Object.entries(contents).map(([name, value]) => [name, plain(value)]));
}
