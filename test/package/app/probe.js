/* global fetch, URL, WebAssembly */

const bytesAt = async (url) => (await fetch(url)).arrayBuffer();

/** The forms in which `load` takes a .wasm file. */
const FORMS = {
  string: (url) => url,
  URL: (url) => new URL(url, globalThis.location?.href),
  Response: (url) => fetch(url),
  ArrayBuffer: bytesAt,
  Uint8Array: async (url) => new Uint8Array(await bytesAt(url)),
  Module: async (url) => WebAssembly.compile(await bytesAt(url)),
};

/** Loads the library as asked, runs one query, and describes what happened in JSON. */
export async function probe(load, { form = 'string', ...options }) {
  try {
    for (const name in options.wasm) options.wasm[name] = await FORMS[form](options.wasm[name]);
    const spatial = await load(options);
    const index = spatial.createIndex({ capacity: 100, structure: 'quadtree' });
    index.buildFrom(Array.from({ length: 100 }, (_, id) => [3 * id, 4 * id]).flat());
    const { ids, distances } = index.nearest([150, 200], 3);
    const { backend, fallbackReason } = spatial;
    return JSON.stringify({ backend, fallbackReason, ids: [...ids], distances: [...distances] });
  } catch (error) {
    return JSON.stringify({ error: error.message });
  }
}
