// Refusing options that are unknown, or that should be functions and are not.

export function checkOptions(call: string, options: object, callbacks: string[], others: string[]): void {
  if (typeof options !== 'object' || options === null)
    throw new TypeError(`the options of ${call} must be an object, but are ${options}`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || others.includes(name)) continue;
    if (callbacks.includes(name)) checkCallback(name, value);
    else
      throw new TypeError(
        `${name} is not an option of ${call}, which takes ${[...others, ...callbacks].join(', ')}`,
      );
  }
}

export function checkCallback(name: string, value: unknown): void {
  if (typeof value !== 'function') throw new TypeError(`${name} must be a function, but is ${String(value)}`);
}
