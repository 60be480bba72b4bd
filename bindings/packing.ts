// A module's bytes as ASCII text that compresses as well as they do. Base64 does not: it smears each
// byte over two characters, and the download grows by half. Here a common byte is written as its rank
// by frequency, in one character, and any other in two.

const FIRST = 40;
const DIGITS = 84;
const ESCAPE = FIRST + DIGITS;

/** The common bytes, and then the others in their own order, so that only the first need be sent. */
function completeAlphabet(common: number[]): number[] {
  return [...new Set([...common, ...Array(256).keys()])];
}

export function pack(bytes: Uint8Array): { text: string; common: number[] } {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const common = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, DIGITS);
  const alphabet = completeAlphabet(common);
  const spellings = [...counts.keys()].map((byte) => {
    const rank = alphabet.indexOf(byte);
    const escape = rank < DIGITS ? '' : String.fromCharCode(ESCAPE + Math.floor(rank / DIGITS) - 1);
    return escape + String.fromCharCode(FIRST + (rank % DIGITS));
  });
  return { text: Array.from(bytes, (byte) => spellings[byte]).join(''), common };
}

export function unpack(text: string, common: number[]): Uint8Array<ArrayBuffer> {
  const alphabet = completeAlphabet(common);
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const page = Math.max(text.charCodeAt(i) - ESCAPE + 1, 0);
    if (page) i++;
    bytes[length++] = alphabet[page * DIGITS + text.charCodeAt(i) - FIRST];
  }
  return bytes.subarray(0, length);
}
