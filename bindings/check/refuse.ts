// Checks of plain arguments. Every refusal names the argument, its value and what is allowed.

import { MAX_MAGNITUDE } from '../../assembly/protocol.js';

/** The greatest coordinate or size. */
export const LARGEST = Math.fround(MAX_MAGNITUDE);
export const COORDINATE = 'finite and at most 1e18 in magnitude';
export const SIZE = 'from 0 to 1e18';
/** As an array of float32s holds it. */
export const HALF_TURN = Math.fround(Math.PI);
export const ANGLE = 'in radians, from 0 to Math.PI';
export const DISTANCE = 'a number of 0 or more';
export const BITS = 'a 32-bit integer, signed or unsigned';
export const ROTATION = 'finite and not zero';

/** What a count of `Infinity` crosses to the kernel as. */
export const UNLIMITED = 2 ** 30 - 1;

export function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (isList(value))
    return value.length > 4 ? `${value.length} values` : `[${Array.from(value, showPart).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).slice(0, 4);
  // A promise, a Blob or a result has nothing to show but its class.
  if (!entries.length) return `[object ${value.constructor?.name}]`;
  return `{ ${entries.map(([key, part]) => `${key}: ${showPart(part)}`).join(', ')} }`;
}

function showPart(value: unknown): string {
  return typeof value === 'object' && value !== null ? '...' : show(value);
}

export function refuseType(name: string, value: unknown, allowed: string): never {
  throw new TypeError(`${name} must be ${allowed}, but is ${show(value)}`);
}

export function refuseRange(name: string, value: unknown, allowed: string): never {
  throw new RangeError(`${name} must be ${allowed}, but is ${show(value)}`);
}

/** For an argument that should be a number. */
export function refuse(name: string, value: unknown, allowed: string): never {
  return (typeof value === 'number' ? refuseRange : refuseType)(name, value, allowed);
}

export function checkInteger(name: string, value: unknown, least: number, most: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most)
    return value as number;
  return refuse(name, value, `an integer from ${least} to ${most}`);
}

export function checkNumber(
  name: string,
  value: unknown,
  least: number,
  most: number,
  allowed: string,
): number {
  if (typeof value === 'number' && value >= least && Math.fround(value) <= most) return value;
  return refuse(name, value, allowed);
}

/** A `k` or a `limit`. */
export function checkCount(name: string, value: number): number {
  if (typeof value === 'number' && value >= 0 && Math.floor(value) === value)
    return value < UNLIMITED ? value : UNLIMITED;
  return refuse(name, value, 'an integer of 0 or more, or Infinity');
}

export function isId(id: number, capacity: number): boolean {
  return typeof id === 'number' && (id | 0) === id && id >= 0 && id < capacity;
}

export function anId(capacity: number): string {
  return `an integer from 0 to ${capacity - 1} (the capacity is ${capacity})`;
}

export function refuseId(name: string, id: unknown, capacity: number, or = ''): never {
  return refuse(name, id, or + anId(capacity));
}

/** Signed and unsigned bit sets both pass. */
export function checkBits(name: string, value: number): number {
  if (typeof value === 'number' && ((value | 0) === value || value >>> 0 === value)) return value | 0;
  return refuse(name, value, BITS);
}

export function checkChoice<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  return (typeof value === 'string' ? refuseRange : refuseType)(
    name,
    value,
    `one of ${choices.map(show).join(', ')}`,
  );
}

export function checkObject(name: string, value: unknown): void {
  if (typeof value !== 'object' || value === null) refuseType(name, value, 'an object');
}

/** Refuses any option that is set and is not one of `known`. */
export function checkKeys(options: object, known: readonly string[], owner: string): void {
  for (const key of Object.keys(options)) {
    if (known.includes(key)) continue;
    const value = (options as Record<string, unknown>)[key];
    if (value === undefined) continue;
    throw new TypeError(
      `${key} (${show(value)}) is not an option of ${owner}, which takes ${known.join(', ')}`,
    );
  }
}
