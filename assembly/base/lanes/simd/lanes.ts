// Arithmetic on four items at once. The build points the name 'lanes' here or at ../scalar, which
// offers the same names on one item. Nothing else in the kernel knows which it has.
//
// F works on floats, I on integers, and M on masks, which have all bits set in the lanes where a comparison held.

export type Floats = v128;
export type Ints = v128;
export type Mask = v128;
export type Packing = v128;

export const LANES = 4;
export const ALL_LANES = (1 << LANES) - 1;

const LANE_NUMBERS = memory.data<i32>([0, 1, 2, 3], 16);

/** A window of four onto this has as many leading lanes set as wanted. */
const SET_THEN_CLEAR = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0], 32);

// prettier-ignore
const A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c;

/** For each set of lanes, the byte shuffle that moves them to the front. */
// prettier-ignore
const PACKINGS = memory.data<i32>([
  0, 0, 0, 0,   A, 0, 0, 0,   B, 0, 0, 0,   A, B, 0, 0,
  C, 0, 0, 0,   A, C, 0, 0,   B, C, 0, 0,   A, B, C, 0,
  D, 0, 0, 0,   A, D, 0, 0,   B, D, 0, 0,   A, B, D, 0,
  C, D, 0, 0,   A, C, D, 0,   B, C, D, 0,   A, B, C, D,
], 64);

/** The same, with the other lanes behind them in reverse. */
// prettier-ignore
const SPLITTINGS = memory.data<i32>([
  D, C, B, A,   A, D, C, B,   B, D, C, A,   A, B, D, C,
  C, D, B, A,   A, C, D, B,   B, C, D, A,   A, B, C, D,
  D, C, B, A,   A, D, C, B,   B, D, C, A,   A, B, D, C,
  C, D, B, A,   A, C, D, B,   B, C, D, A,   A, B, C, D,
], 64);

/** For each set of lanes, its mask. */
// prettier-ignore
const MASKS = memory.data<i32>([
  0,  0,  0,  0,   -1,  0,  0,  0,   0, -1,  0,  0,   -1, -1,  0,  0,
  0,  0, -1,  0,   -1,  0, -1,  0,   0, -1, -1,  0,   -1, -1, -1,  0,
  0,  0,  0, -1,   -1,  0,  0, -1,   0, -1,  0, -1,   -1, -1,  0, -1,
  0,  0, -1, -1,   -1,  0, -1, -1,   0, -1, -1, -1,   -1, -1, -1, -1,
], 64);

@inline function swapHalves(a: v128): v128 {
  return v128.shuffle<i32>(a, a, 2, 3, 0, 1);
}

@inline function swapNeighbors(a: v128): v128 {
  return v128.shuffle<i32>(a, a, 1, 0, 3, 2);
}

// Of two float64s. These are one instruction each, where `min` takes many and a `select` is a branch.
@inline export function lesserOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

@inline export function greaterOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

// prettier-ignore
export namespace F {
  /** Of floats that lie `step` bytes apart from `table` on, those at the indexes stored at `at`. */
  @inline export function lookUp(table: usize, step: usize, at: usize): Floats {
    const one = v128.load32_zero(table + <usize>i32.load(at) * step);
    const two = v128.load32_lane(table + <usize>i32.load(at, 4) * step, one, 1);
    const three = v128.load32_lane(table + <usize>i32.load(at, 8) * step, two, 2);
    return v128.load32_lane(table + <usize>i32.load(at, 12) * step, three, 3);
  }

  @inline export function splat(x: f32): Floats { return f32x4.splat(x); }
  @inline export function splatAt(at: usize): Floats { return v128.load32_splat(at); }
  @inline export function load(at: usize): Floats { return v128.load(at); }
  @inline export function store(at: usize, a: Floats): void { v128.store(at, a); }
  @inline export function first(a: Floats): f32 { return f32x4.extract_lane(a, 0); }
  @inline export function add(a: Floats, b: Floats): Floats { return f32x4.add(a, b); }
  @inline export function sub(a: Floats, b: Floats): Floats { return f32x4.sub(a, b); }
  @inline export function mul(a: Floats, b: Floats): Floats { return f32x4.mul(a, b); }
  @inline export function div(a: Floats, b: Floats): Floats { return f32x4.div(a, b); }
  @inline export function abs(a: Floats): Floats { return f32x4.abs(a); }
  @inline export function sqrt(a: Floats): Floats { return f32x4.sqrt(a); }
  @inline export function floor(a: Floats): Floats { return f32x4.floor(a); }
  @inline export function less(a: Floats, b: Floats): Mask { return f32x4.lt(a, b); }
  @inline export function atMost(a: Floats, b: Floats): Mask { return f32x4.le(a, b); }
  @inline export function choose(m: Mask, a: Floats, b: Floats): Floats { return v128.bitselect(a, b, m); }
  /** `a` in the lanes that are set, and 0 in the others. */
  @inline export function orZero(m: Mask, a: Floats): Floats { return v128.and(a, m); }
  @inline export function bits(a: Floats): Ints { return a; }
  @inline export function fromBits(a: Ints): Floats { return a; }
  @inline export function fromInts(a: Ints): Floats { return f32x4.convert_i32x4_s(a); }
  /** Toward 0. They must fit. */
  @inline export function toInts(a: Floats): Ints { return i32x4.trunc_sat_f32x4_s(a); }

  // One instruction each, where f32x4.min takes eight. A NaN in `b` is passed over.
  @inline export function min(a: Floats, b: Floats): Floats { return f32x4.pmin(a, b); }
  @inline export function max(a: Floats, b: Floats): Floats { return f32x4.pmax(a, b); }

  @inline export function least(a: Floats): f32 {
    const pairs = min(a, swapHalves(a));
    return f32x4.extract_lane(min(pairs, swapNeighbors(pairs)), 0);
  }

  @inline export function greatest(a: Floats): f32 {
    const pairs = max(a, swapHalves(a));
    return f32x4.extract_lane(max(pairs, swapNeighbors(pairs)), 0);
  }

  /** The floats at four addresses. */
  @inline export function ofFour(a: usize, b: usize, c: usize, d: usize): Floats {
    return v128.load32_lane(d, v128.load32_lane(c, v128.load32_lane(b, v128.load32_zero(a), 1), 2), 3);
  }

  /** Floats that lie `step` bytes apart. */
  @inline export function gather(at: usize, step: usize): Floats {
    return ofFour(at, at + step, at + 2 * step, at + 3 * step);
  }

  // Of two vectors that hold x, y, x, y, …: the x, and the y.
  @inline export function evens(a: Floats, b: Floats): Floats { return v128.shuffle<f32>(a, b, 0, 2, 4, 6); }
  @inline export function odds(a: Floats, b: Floats): Floats { return v128.shuffle<f32>(a, b, 1, 3, 5, 7); }

  /** The nearest integers to floats from 0 to 2²². Backends may differ on a half. Cheaper than `toInts`. */
  @inline export function nearestInts(a: Floats): Ints {
    // Adding 2²³ leaves the integer in the low bits.
    const rounder = splat(8388608);
    return v128.xor(add(a, rounder), rounder);
  }

  /** About the nearest integers to `(x - origin) * scale`, from 1 to `last`. One lane spares JavaScript the roundings to float32. */
  @inline export function roughSteps(x: Floats, origin: Floats, scale: Floats, last: Floats): Ints {
    return nearestInts(min(last, max(splat(1), mul(sub(x, origin), scale))));
  }

  @inline export function sum(a: Floats): f32 {
    const pairs = add(a, swapHalves(a));
    return f32x4.extract_lane(add(pairs, swapNeighbors(pairs)), 0);
  }
}

// prettier-ignore
export namespace I {
  @inline export function gather(at: usize, step: usize): Ints { return F.gather(at, step); }
  @inline export function evens(a: Ints, b: Ints): Ints { return F.evens(a, b); }
  @inline export function odds(a: Ints, b: Ints): Ints { return F.odds(a, b); }
  @inline export function maxUnsigned(a: Ints, b: Ints): Ints { return i32x4.max_u(a, b); }
  /** Which bit is the only one set: the exponent of the lane as a float. */
  @inline export function placeOfBit(a: Ints): Ints {
    return sub(shiftRight(f32x4.abs(f32x4.convert_i32x4_s(a)), 23), splat(127));
  }

  @inline export function splat(x: i32): Ints { return i32x4.splat(x); }
  /** x, x + 1, … */
  @inline export function from(x: i32): Ints { return add(splat(x), v128.load(LANE_NUMBERS)); }
  @inline export function splatAt(at: usize): Ints { return v128.load32_splat(at); }
  @inline export function load(at: usize): Ints { return v128.load(at); }
  @inline export function store(at: usize, a: Ints): void { v128.store(at, a); }
  @inline export function first(a: Ints): i32 { return i32x4.extract_lane(a, 0); }
  @inline export function last(a: Ints): i32 { return i32x4.extract_lane(a, 3); }
  @inline export function add(a: Ints, b: Ints): Ints { return i32x4.add(a, b); }
  @inline export function sub(a: Ints, b: Ints): Ints { return i32x4.sub(a, b); }
  @inline export function mul(a: Ints, b: Ints): Ints { return i32x4.mul(a, b); }
  @inline export function and(a: Ints, b: Ints): Ints { return v128.and(a, b); }
  @inline export function or(a: Ints, b: Ints): Ints { return v128.or(a, b); }
  @inline export function xor(a: Ints, b: Ints): Ints { return v128.xor(a, b); }
  @inline export function shiftLeft(a: Ints, by: i32): Ints { return i32x4.shl(a, by); }
  @inline export function shiftRight(a: Ints, by: i32): Ints { return i32x4.shr_u(a, by); }
  @inline export function shiftRightSigned(a: Ints, by: i32): Ints { return i32x4.shr_s(a, by); }
  @inline export function min(a: Ints, b: Ints): Ints { return i32x4.min_s(a, b); }
  @inline export function max(a: Ints, b: Ints): Ints { return i32x4.max_s(a, b); }
  // `min` and `max` where neither outcome is likelier. With one lane they take more steps, and no branch.
  @inline export function lesser(a: Ints, b: Ints): Ints { return min(a, b); }
  @inline export function greater(a: Ints, b: Ints): Ints { return max(a, b); }
  @inline export function less(a: Ints, b: Ints): Mask { return i32x4.lt_s(a, b); }
  @inline export function equal(a: Ints, b: Ints): Mask { return i32x4.eq(a, b); }
  @inline export function choose(m: Mask, a: Ints, b: Ints): Ints { return v128.bitselect(a, b, m); }
  /** 0 in the lanes that are set, and `a` in the others. */
  @inline export function zeroOr(m: Mask, a: Ints): Ints { return v128.andnot(a, m); }
  /** Adds one in the lanes that are set. */
  @inline export function tally(a: Ints, m: Mask): Ints { return i32x4.sub(a, m); }

  @inline export function least(a: Ints): i32 {
    const pairs = min(a, swapHalves(a));
    return i32x4.extract_lane(min(pairs, swapNeighbors(pairs)), 0);
  }

  @inline export function greatest(a: Ints): i32 {
    const pairs = max(a, swapHalves(a));
    return i32x4.extract_lane(max(pairs, swapNeighbors(pairs)), 0);
  }

  @inline export function sum(a: Ints): i32 {
    const pairs = add(a, swapHalves(a));
    return i32x4.extract_lane(add(pairs, swapNeighbors(pairs)), 0);
  }

  @inline export function union(a: Ints): i32 {
    const pairs = or(a, swapHalves(a));
    return i32x4.extract_lane(or(pairs, swapNeighbors(pairs)), 0);
  }

  /** The words of a table at the indexes stored at `at`. */
  @inline export function lookUp(table: usize, at: usize): Ints {
    const one = v128.load32_zero(table + (<usize>i32.load(at) << 2));
    const two = v128.load32_lane(table + (<usize>i32.load(at, 4) << 2), one, 1);
    const three = v128.load32_lane(table + (<usize>i32.load(at, 8) << 2), two, 2);
    return v128.load32_lane(table + (<usize>i32.load(at, 12) << 2), three, 3);
  }

  /** Of words that lie `step` bytes apart from `table` on, those at the one-byte indexes `pitch` bytes apart from `at` on. */
  @inline export function lookUpBytes(table: usize, step: usize, at: usize, pitch: usize): Ints {
    const one = v128.load32_zero(table + <usize>i32.load8_u(at) * step);
    const two = v128.load32_lane(table + <usize>i32.load8_u(at + pitch) * step, one, 1);
    const three = v128.load32_lane(table + <usize>i32.load8_u(at + 2 * pitch) * step, two, 2);
    return v128.load32_lane(table + <usize>i32.load8_u(at + 3 * pitch) * step, three, 3);
  }

  /** Stores a0, b0, a1, b1, … */
  @inline export function zip(at: usize, a: Ints, b: Ints): void {
    v128.store(at, v128.shuffle<i32>(a, b, 0, 4, 1, 5));
    v128.store(at, v128.shuffle<i32>(a, b, 2, 6, 3, 7), 16);
  }

  /** Stores a0, b0, c0, d0, a1, … */
  @inline export function zipFour(at: usize, a: Ints, b: Ints, c: Ints, d: Ints): void {
    const lowAB = v128.shuffle<i32>(a, b, 0, 4, 1, 5), highAB = v128.shuffle<i32>(a, b, 2, 6, 3, 7);
    const lowCD = v128.shuffle<i32>(c, d, 0, 4, 1, 5), highCD = v128.shuffle<i32>(c, d, 2, 6, 3, 7);
    v128.store(at, v128.shuffle<i64>(lowAB, lowCD, 0, 2));
    v128.store(at, v128.shuffle<i64>(lowAB, lowCD, 1, 3), 16);
    v128.store(at, v128.shuffle<i64>(highAB, highCD, 0, 2), 32);
    v128.store(at, v128.shuffle<i64>(highAB, highCD, 1, 3), 48);
  }

  /** In each lane, what precedes that of `a`: in the first, the last lane of `before`. */
  @inline export function preceding(before: Ints, a: Ints): Ints { return v128.shuffle<i32>(before, a, 3, 4, 5, 6); }

  /** The running totals of the lanes, starting from the last lane of `before`. */
  @inline export function accumulate(a: Ints, before: Ints): Ints {
    const pairs = add(a, v128.shuffle<i32>(a, splat(0), 4, 0, 1, 2));
    return add(add(pairs, v128.shuffle<i32>(pairs, splat(0), 4, 5, 0, 1)), v128.shuffle<i32>(before, before, 3, 3, 3, 3));
  }

  /** What `pack` needs in order to keep the lanes whose bits are set. */
  @inline export function packing(bits: i32): Packing { return v128.load(<usize>bits << 4, PACKINGS); }

  /** The lanes that a packing names side by side, and rubbish after them. */
  @inline export function packed(a: Ints, packing: Packing): Ints { return i8x16.swizzle(a, packing); }
  @inline export function pack(at: usize, a: Ints, packing: Packing): void { store(at, packed(a, packing)); }

  /** What `split` needs in order to put first the lanes whose bits are set. */
  @inline export function splitting(bits: i32): Packing { return v128.load(<usize>bits << 4, SPLITTINGS); }

  /** The lanes that a splitting names, in order, and then the others in reverse. */
  @inline export function split(a: Ints, splitting: Packing): Ints { return i8x16.swizzle(a, splitting); }
}

// prettier-ignore
export namespace M {
  /** The first `count` lanes, for the tail of a range. */
  @inline export function first(count: i32): Mask {
    return v128.load(SET_THEN_CLEAR + 16 - (<usize>min(count, LANES) << 2));
  }
  @inline export function and(a: Mask, b: Mask): Mask { return v128.and(a, b); }
  @inline export function or(a: Mask, b: Mask): Mask { return v128.or(a, b); }
  @inline export function unless(a: Mask, b: Mask): Mask { return v128.andnot(a, b); }
  /** A bit for each lane. */
  @inline export function bits(m: Mask): i32 { return i32x4.bitmask(m); }
  @inline export function fromBits(bits: i32): Mask { return v128.load(<usize>bits << 4, MASKS); }
  @inline export function count(bits: i32): i32 { return popcnt(bits); }

  /** A bit for each lane of four masks. */
  @inline export function bitsOfFour(a: Mask, b: Mask, c: Mask, d: Mask): i32 {
    return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
  }
}
