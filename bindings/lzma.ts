// A decoder for LZMA with its default properties (lc 3, lp 0, pb 2). Those in libraries are larger than all that it saves.

/** Where each group of probabilities starts. */
const enum Model {
  Even = -1,
  IsMatch = 0,
  IsRepeat = 64,
  IsOlderRepeat = 80,
  IsBeyondSecond = 96,
  IsFourth = 112,
  IsLongRepeat = 128,
  DistanceSlot = 192,
  ShortDistance = 448,
  Alignment = 576,
  MatchLength = 1024,
  RepeatLength = 1536,
  Literal = 2048,
  End = Literal + 8 * 768,
}

/** The states from this one on follow a match. */
const AFTER_MATCH = 7;

const SIGN = 1 << 31;

/** `range` and `code` are unsigned, but are kept as int32, in which an engine does not leave its quick arithmetic. */
class RangeDecoder {
  private readonly input: Uint8Array;
  private readonly probabilities = new Uint16Array(Model.End).fill(1024);
  private range = -1;
  private code: number;
  private at = 18;

  constructor(input: Uint8Array) {
    this.input = input;
    this.code = new DataView(input.buffer).getInt32(14);
  }

  /**
   * A number whose bits each have a probability that depends on those before; or with Model.Even, on nothing. A literal's
   * also depend on the byte that is `expected`, until one differs from it.
   */
  read(model: number, bits = 1, expected = -1): number {
    const { input, probabilities } = this;
    let { range, code, at } = this;
    let node = 1;
    for (let shift = bits - 1; shift >= 0; shift--) {
      const likely = (expected >> shift) & 1;
      const place = model + node + (expected < 0 ? 0 : 256 << likely);
      const isEven = model === Model.Even;
      const probability = isEven ? 0 : probabilities[place];
      const bound = isEven ? range >>> 1 : Math.imul(range >>> 11, probability);
      const bit = (code ^ SIGN) >= (bound ^ SIGN) ? 1 : 0;
      if (!isEven) probabilities[place] += bit ? 0 - (probability >> 5) : (2048 - probability) >> 5;
      code = (code - (bound & (0 - bit))) | 0;
      range = bit && !isEven ? (range - bound) | 0 : bound;
      if (!(range >>> 24)) {
        range <<= 8;
        code = (code << 8) | input[at++];
      }
      if (bit !== likely) expected = -1;
      node = 2 * node + bit;
    }
    this.range = range;
    this.code = code;
    this.at = at;
    return node - (1 << bits);
  }
}

function readLowestFirst(decoder: RangeDecoder, model: number, bits: number): number {
  let reversed = 0;
  for (let value = decoder.read(model, bits); bits--; value >>= 1) reversed = 2 * reversed + (value & 1);
  return reversed;
}

function readLength(decoder: RangeDecoder, model: number, phase: number): number {
  if (!decoder.read(model)) return 2 + decoder.read(model + 8 + 8 * phase, 3);
  return decoder.read(model + 1)
    ? 18 + decoder.read(model + 256, 8)
    : 10 + decoder.read(model + 64 + 8 * phase, 3);
}

/** Less one. */
function readDistance(decoder: RangeDecoder, length: number): number {
  const slot = decoder.read(Model.DistanceSlot + 64 * Math.min(length - 2, 3), 6);
  if (slot < 4) return slot;
  const bits = (slot >> 1) - 1;
  const least = (2 | (slot & 1)) << bits;
  if (slot < 14) return least + readLowestFirst(decoder, Model.ShortDistance + least - slot, bits);
  return least + 16 * decoder.read(Model.Even, bits - 4) + readLowestFirst(decoder, Model.Alignment, 4);
}

/** Small enough that an engine compiles it early, as this all runs only once. */
function copyMatch(output: Uint8Array, at: number, distance: number, length: number): void {
  for (let i = at; i < at + length; i++) output[i] = output[i - distance];
}

/** The header must state the length. */
export function decompress(input: Uint8Array): Uint8Array {
  const decoder = new RangeDecoder(input);
  const output = new Uint8Array(new DataView(input.buffer).getUint32(5, true));
  // The last four distances, the latest first.
  const distances = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < output.length;) {
    const phase = at & 3;
    const isAfterMatch = state >= AFTER_MATCH;
    if (!decoder.read(Model.IsMatch + 4 * state + phase)) {
      const model = Model.Literal + 768 * (at && output[at - 1] >> 5);
      output[at] = decoder.read(model, 8, isAfterMatch ? output[at - distances[0] - 1] : -1);
      at++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
      continue;
    }
    let length = 1;
    if (decoder.read(Model.IsRepeat + state)) {
      let rank = decoder.read(Model.IsOlderRepeat + state);
      if (rank && decoder.read(Model.IsBeyondSecond + state)) rank = 2 + decoder.read(Model.IsFourth + state);
      if (rank || decoder.read(Model.IsLongRepeat + 4 * state + phase))
        length = readLength(decoder, Model.RepeatLength, phase);
      if (rank) distances.unshift(...distances.splice(rank, 1));
      state = isAfterMatch ? 11 : length > 1 ? 8 : 9;
    } else {
      length = readLength(decoder, Model.MatchLength, phase);
      distances.unshift(readDistance(decoder, length));
      distances.pop();
      state = isAfterMatch ? 10 : AFTER_MATCH;
    }
    copyMatch(output, at, distances[0] + 1, length);
    at += length;
  }
  return output;
}
