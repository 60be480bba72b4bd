// The names of ../simd on one item at a time. This build also becomes the JavaScript backend, so it
// avoids what JavaScript is slow at: popcnt.

export type Floats = f32;
export type Ints = i32;
/** 0 or 1. */
export type Mask = i32;
export type Packing = i32;

export const LANES = 1;
export const ALL_LANES = (1 << LANES) - 1;

@inline export function lesserOf(a: f64, b: f64): f64 {
  return b < a ? b : a;
}

@inline export function greaterOf(a: f64, b: f64): f64 {
  return a < b ? b : a;
}

// prettier-ignore
export namespace F {
  @inline export function lookUp(table: usize, step: usize, at: usize): Floats { return f32.load(table + <usize>i32.load(at) * step); }
  @inline export function splat(x: f32): Floats { return x; }
  @inline export function splatAt(at: usize): Floats { return f32.load(at); }
  @inline export function load(at: usize): Floats { return f32.load(at); }
  @inline export function store(at: usize, a: Floats): void { f32.store(at, a); }
  @inline export function first(a: Floats): f32 { return a; }
  @inline export function add(a: Floats, b: Floats): Floats { return a + b; }
  @inline export function sub(a: Floats, b: Floats): Floats { return a - b; }
  @inline export function mul(a: Floats, b: Floats): Floats { return a * b; }
  @inline export function div(a: Floats, b: Floats): Floats { return a / b; }
  @inline export function abs(a: Floats): Floats { return f32.abs(a); }
  @inline export function sqrt(a: Floats): Floats { return f32.sqrt(a); }
  @inline export function floor(a: Floats): Floats { return f32.floor(a); }
  @inline export function less(a: Floats, b: Floats): Mask { return i32(a < b); }
  @inline export function atMost(a: Floats, b: Floats): Mask { return i32(a <= b); }
  @inline export function choose(m: Mask, a: Floats, b: Floats): Floats { return m ? a : b; }
  @inline export function orZero(m: Mask, a: Floats): Floats { return <f32>m * a; }
  @inline export function bits(a: Floats): Ints { return reinterpret<i32>(a); }
  @inline export function fromBits(a: Ints): Floats { return reinterpret<f32>(a); }
  @inline export function fromInts(a: Ints): Floats { return <f32>a; }
  @inline export function toInts(a: Floats): Ints { return <i32>a; }
  @inline export function min(a: Floats, b: Floats): Floats { return b < a ? b : a; }
  @inline export function max(a: Floats, b: Floats): Floats { return a < b ? b : a; }
  @inline export function least(a: Floats): f32 { return a; }
  @inline export function greatest(a: Floats): f32 { return a; }
  @inline export function ofFour(a: usize, _b: usize, _c: usize, _d: usize): Floats { return f32.load(a); }
  @inline export function gather(at: usize, _step: usize): Floats { return f32.load(at); }
  @inline export function evens(a: Floats, _b: Floats): Floats { return a; }
  @inline export function odds(_a: Floats, b: Floats): Floats { return b; }
  @inline export function nearestInts(a: Floats): Ints { return <i32>(<f64>a + 0.5); }
  @inline export function roughSteps(x: Floats, origin: Floats, scale: Floats, last: Floats): Ints {
    const steps = (<f64>x - <f64>origin) * <f64>scale + 0.5;
    return <i32>(steps > 1 ? (steps < <f64>last ? steps : <f64>last) : 1);
  }
  @inline export function sum(a: Floats): f32 { return a; }
}

// prettier-ignore
export namespace I {
  @inline export function gather(at: usize, _step: usize): Ints { return i32.load(at); }
  @inline export function evens(a: Ints, _b: Ints): Ints { return a; }
  @inline export function odds(_a: Ints, b: Ints): Ints { return b; }
  @inline export function maxUnsigned(a: Ints, b: Ints): Ints { return <u32>a < <u32>b ? b : a; }
  @inline export function placeOfBit(a: Ints): Ints { return 31 - clz(a); }
  @inline export function splat(x: i32): Ints { return x; }
  @inline export function from(x: i32): Ints { return x; }
  @inline export function splatAt(at: usize): Ints { return i32.load(at); }
  @inline export function load(at: usize): Ints { return i32.load(at); }
  @inline export function store(at: usize, a: Ints): void { i32.store(at, a); }
  @inline export function first(a: Ints): i32 { return a; }
  @inline export function last(a: Ints): i32 { return a; }
  @inline export function add(a: Ints, b: Ints): Ints { return a + b; }
  @inline export function sub(a: Ints, b: Ints): Ints { return a - b; }
  @inline export function mul(a: Ints, b: Ints): Ints { return a * b; }
  @inline export function and(a: Ints, b: Ints): Ints { return a & b; }
  @inline export function or(a: Ints, b: Ints): Ints { return a | b; }
  @inline export function xor(a: Ints, b: Ints): Ints { return a ^ b; }
  @inline export function shiftLeft(a: Ints, by: i32): Ints { return a << by; }
  @inline export function shiftRight(a: Ints, by: i32): Ints { return a >>> by; }
  @inline export function shiftRightSigned(a: Ints, by: i32): Ints { return a >> by; }
  @inline export function min(a: Ints, b: Ints): Ints { return b < a ? b : a; }
  @inline export function max(a: Ints, b: Ints): Ints { return a < b ? b : a; }
  @inline export function lesser(a: Ints, b: Ints): Ints { return b ^ ((a ^ b) & -i32(a < b)); }
  @inline export function greater(a: Ints, b: Ints): Ints { return a ^ ((a ^ b) & -i32(a < b)); }
  @inline export function less(a: Ints, b: Ints): Mask { return i32(a < b); }
  @inline export function equal(a: Ints, b: Ints): Mask { return i32(a == b); }
  @inline export function choose(m: Mask, a: Ints, b: Ints): Ints { return m ? a : b; }
  @inline export function zeroOr(m: Mask, a: Ints): Ints { return a & (m - 1); }
  @inline export function tally(a: Ints, m: Mask): Ints { return a + m; }
  @inline export function least(a: Ints): i32 { return a; }
  @inline export function greatest(a: Ints): i32 { return a; }
  @inline export function sum(a: Ints): i32 { return a; }
  @inline export function union(a: Ints): i32 { return a; }
  @inline export function lookUp(table: usize, at: usize): Ints { return i32.load(table + (<usize>i32.load(at) << 2)); }
  @inline export function lookUpBytes(table: usize, step: usize, at: usize, _pitch: usize): Ints { return i32.load(table + <usize>i32.load8_u(at) * step); }
  @inline export function zip(at: usize, a: Ints, b: Ints): void { i32.store(at, a); i32.store(at, b, 4); }
  @inline export function zipFour(at: usize, a: Ints, b: Ints, c: Ints, d: Ints): void { zip(at, a, b); zip(at + 8, c, d); }
  @inline export function preceding(before: Ints, _a: Ints): Ints { return before; }
  @inline export function accumulate(a: Ints, before: Ints): Ints { return a + before; }
  @inline export function packing(bits: i32): Packing { return bits; }
  @inline export function packed(a: Ints, _packing: Packing): Ints { return a; }
  @inline export function pack(at: usize, a: Ints, _packing: Packing): void { i32.store(at, a); }
  @inline export function splitting(bits: i32): Packing { return bits; }
  @inline export function split(a: Ints, _splitting: Packing): Ints { return a; }
}

// prettier-ignore
export namespace M {
  @inline export function first(_count: i32): Mask { return 1; }
  @inline export function and(a: Mask, b: Mask): Mask { return a & b; }
  @inline export function or(a: Mask, b: Mask): Mask { return a | b; }
  @inline export function unless(a: Mask, b: Mask): Mask { return a & ~b; }
  @inline export function fromBits(bits: i32): Mask { return bits; }
  @inline export function bits(m: Mask): i32 { return m; }
  @inline export function count(bits: i32): i32 { return bits; }
  @inline export function bitsOfFour(a: Mask, b: Mask, c: Mask, d: Mask): i32 { return a | (b << 1) | (c << 2) | (d << 3); }
}
