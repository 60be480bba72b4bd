// What the bindings may name beyond ES2020 and the DOM, because they work where it is missing.
/* eslint-disable no-var, @typescript-eslint/no-explicit-any */

/// <reference lib="es2022.error" />
/// <reference lib="esnext.disposable" />

declare var process: any;

/** Arenas check for it before they use it. */
declare class WeakRef<T extends object> {
  constructor(target: T);
  deref(): T | undefined;
}

/** So does the pool of workers. */
declare class FinalizationRegistry<T> {
  constructor(cleanUp: (held: T) => void);
  register(target: object, held: T, token?: object): void;
  unregister(token: object): void;
}
