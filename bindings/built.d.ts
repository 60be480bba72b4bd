// What scripts/build/bundle.ts puts into the bindings.

/** The kernel that these bindings were built for, as its custom section names it. */
declare const RELEASE: string;

/** threads/worker.ts, bundled. It sets the global `helper`. */
declare const WORKER_SCRIPT: string;

declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*/build/js.js' {
  export default function instantiate(imports: object): object;
}
