// A module's bytes as ASCII text that compresses as well as they do. Base64 does not: it smears each
// byte over two characters, and the download grows by half. Here a byte is written as its rank by
// frequency, in one character if it is common, and after an escape if not.

const FIRST = 40;
const DIGITS = 84;
const ESCAPE = FIRST + DIGITS;

export function pack(bytes: Uint8Array): { text: string; alphabet: number[] } {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const alphabet = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spellings = [...counts.keys()].map((byte) => {
    const rank = alphabet.indexOf(byte);
    const escape = rank < DIGITS ? '' : String.fromCharCode(ESCAPE + Math.floor(rank / DIGITS) - 1);
    return escape + String.fromCharCode(FIRST + (rank % DIGITS));
  });
  return { text: Array.from(bytes, (byte) => spellings[byte]).join(''), alphabet };
}

export function unpack(text: string, alphabet: number[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const page = Math.max(text.charCodeAt(i) - ESCAPE + 1, 0);
    if (page) i++;
    bytes[length++] = alphabet[page * DIGITS + text.charCodeAt(i) - FIRST];
  }
  return bytes.subarray(0, length);
}
