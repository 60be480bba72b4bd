// A module's bytes as ASCII text that compresses better than they do.
//
// Base64 would smear each byte over two characters, and the download would grow by half. Here a common byte is written
// as its rank by frequency, in one character, and any other in two. The numbers of local variables go in a text of their
// own, since they are all that differs between many stretches of code.

const FIRST = 40;
const DIGITS = 84;
const ESCAPE = FIRST + DIGITS;

/** The common bytes, in order of rank, and the text. */
type Spelling = [common: number[], text: string];

export type Packed = [code: Spelling, locals: Spelling];

/** `local.get`, `local.set` or `local.tee`. Mistaking another byte for one of those costs nothing but space. */
function isFollowedByLocal(byte: number): boolean {
  return byte >= 0x20 && byte <= 0x22;
}

/** The common bytes, and then the others in their own order, so that only the first need be sent. */
function completeAlphabet(common: number[]): number[] {
  return [...new Set([...common, ...Array(256).keys()])];
}

function spell(bytes: number[]): Spelling {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const common = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, DIGITS);
  const alphabet = completeAlphabet(common);
  const spellings = [...counts.keys()].map((byte) => {
    const rank = alphabet.indexOf(byte);
    const escape = rank < DIGITS ? '' : String.fromCharCode(ESCAPE + Math.floor(rank / DIGITS) - 1);
    return escape + String.fromCharCode(FIRST + (rank % DIGITS));
  });
  return [common, bytes.map((byte) => spellings[byte]).join('')];
}

function read([common, text]: Spelling): Uint8Array {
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

export function pack(bytes: Uint8Array): Packed {
  const code: number[] = [];
  const locals: number[] = [];
  for (let i = 0; i < bytes.length; i++) {
    code.push(bytes[i]);
    if (isFollowedByLocal(bytes[i]) && ++i < bytes.length) locals.push(bytes[i]);
  }
  return [spell(code), spell(locals)];
}

export function unpack(packed: Packed): Uint8Array<ArrayBuffer> {
  const [code, locals] = packed.map(read);
  const bytes = new Uint8Array(code.length + locals.length);
  for (let i = 0, taken = 0; i < code.length; i++) {
    bytes[i + taken] = code[i];
    if (isFollowedByLocal(code[i])) bytes[i + 1 + taken] = locals[taken++];
  }
  return bytes;
}
