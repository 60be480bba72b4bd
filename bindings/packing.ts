// A module's bytes as ASCII text that compresses better than they do.
//
// Base64 would smear each byte over two characters, and the download would grow by half. Here a *token* is a byte or a
// frequent run of them. A common token is written as its rank by frequency, in one character, and any other in two. The
// numbers of local variables go in a text of their own, since they are all that differs between many stretches of code.

const FIRST = 40;
const DIGITS = 84;
const ESCAPE = FIRST + DIGITS;

/** Tokens from 256 on each stand for two earlier ones. The common tokens are in order of rank. */
type Spelling = [pairs: number[][], common: number[], text: string];

/** How many such pairs gzip best, in the code. */
const CODE_PAIRS = 36;

export type Packed = [code: Spelling, locals: Spelling];

/** `local.get`, `local.set` or `local.tee`. Mistaking another byte for one of those costs nothing but space. */
function isFollowedByLocal(byte: number): boolean {
  return byte >= 0x20 && byte <= 0x22;
}

/** The common tokens, and then the others in their own order, so that only the first need be sent. */
function completeAlphabet(common: number[]): number[] {
  return [...new Set([...common, ...Array(4 * DIGITS).keys()])];
}

function byFrequency(values: number[]): number[] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
}

/** One step of byte pair encoding: the most frequent two neighbours become a new token. */
function mergePair(tokens: number[], pairs: number[][]): number[] {
  const [best] = byFrequency(tokens.slice(1).map((second, i) => (tokens[i] << 16) | second));
  const [first, second] = [best >> 16, best & 0xffff];
  const merged: number[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const isPair = tokens[i] === first && tokens[i + 1] === second;
    merged.push(isPair ? 256 + pairs.length : tokens[i]);
    if (isPair) i++;
  }
  pairs.push([first, second]);
  return merged;
}

function spell(tokens: number[], pairCount: number): Spelling {
  const pairs: number[][] = [];
  while (pairs.length < pairCount) tokens = mergePair(tokens, pairs);
  const common = byFrequency(tokens).slice(0, DIGITS);
  const alphabet = completeAlphabet(common);
  const spellings = tokens.map((token) => {
    const rank = alphabet.indexOf(token);
    const escape = rank < DIGITS ? '' : String.fromCharCode(ESCAPE + Math.floor(rank / DIGITS) - 1);
    return escape + String.fromCharCode(FIRST + (rank % DIGITS));
  });
  return [pairs, common, spellings.join('')];
}

function read([pairs, common, text]: Spelling): number[] {
  const alphabet = completeAlphabet(common);
  const bytes: number[] = [];
  const add = (token: number): unknown => (token < 256 ? bytes.push(token) : pairs[token - 256].forEach(add));
  for (let i = 0; i < text.length; i++) {
    const page = Math.max(text.charCodeAt(i) - ESCAPE + 1, 0);
    if (page) i++;
    add(alphabet[page * DIGITS + text.charCodeAt(i) - FIRST]);
  }
  return bytes;
}

export function pack(bytes: Uint8Array): Packed {
  const code: number[] = [];
  const locals: number[] = [];
  for (let i = 0; i < bytes.length; i++) {
    code.push(bytes[i]);
    if (isFollowedByLocal(bytes[i]) && ++i < bytes.length) locals.push(bytes[i]);
  }
  return [spell(code, CODE_PAIRS), spell(locals, 0)];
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
