// XXH32 with a seed of 0, as the xxHash specification defines it, for a whole number of its stripes of 16 bytes.

/** As int32, and in an enum so that the build writes them into the loop. */
const enum Prime {
  First = 0x9e3779b1 | 0,
  Second = 0x85ebca77 | 0,
  Third = 0xc2b2ae3d | 0,
}

function rotate(bits: number, by: number): number {
  return (bits << by) | (bits >>> (32 - by));
}

function round(lane: number, word: number): number {
  return Math.imul(rotate((lane + Math.imul(word, Prime.Second)) | 0, 13), Prime.First);
}

export function checksum(words: Int32Array): number {
  let a = (Prime.First + Prime.Second) | 0;
  let b: number = Prime.Second;
  let c = 0;
  let d = -Prime.First;
  for (let i = 0, { length } = words; i < length; i = (i + 4) | 0) {
    a = round(a, words[i]);
    b = round(b, words[i + 1]);
    c = round(c, words[i + 2]);
    d = round(d, words[i + 3]);
  }
  let hash = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18) + words.byteLength;
  hash = Math.imul(hash ^ (hash >>> 15), Prime.Second);
  hash = Math.imul(hash ^ (hash >>> 13), Prime.Third);
  return hash ^ (hash >>> 16);
}
