// A module's bytes as text that is a fifth less to download than they are.
//
// It is compressed beforehand by LZMA, since gzip cannot see far enough back to find the copies of each loop. Gzip then undoes
// what base64 adds. The numbers of local variables go in a text of their own, as they are all that differs between many
// stretches of code. The code itself goes backward, which happens to compress a little better.

import { decompress } from './lzma.js';

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

export type Packed = [code: string, locals: string];

/** `local.get`, `local.set` or `local.tee`. Mistaking another byte for one of those costs nothing but space. */
function isFollowedByLocal(byte: number): boolean {
  return byte >= 0x20 && byte <= 0x22;
}

/** `spell` compresses some bytes, and writes them in base64. */
export function pack(bytes: Uint8Array, spell: (bytes: Uint8Array) => string): Packed {
  const code: number[] = [];
  const locals: number[] = [];
  for (let i = 0; i < bytes.length; i++) {
    code.push(bytes[i]);
    if (isFollowedByLocal(bytes[i]) && ++i < bytes.length) locals.push(bytes[i]);
  }
  return [spell(Uint8Array.from(code).reverse()), spell(Uint8Array.from(locals))];
}

/** Not every host has `atob`. Padding adds a byte or two, which the decoder does not reach. */
function fromBase64(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0, at = 0, bits = 0; i < text.length; i++) {
    bits = (bits << 6) | (BASE64.indexOf(text[i]) & 63);
    if (i & 3) bytes[at++] = bits >> (6 - 2 * (i & 3));
  }
  return bytes;
}

export function unpack(packed: Packed): Uint8Array<ArrayBuffer> {
  const [code, locals] = packed.map(fromBase64).map(decompress);
  code.reverse();
  const bytes = new Uint8Array(code.length + locals.length);
  for (let i = 0, taken = 0; i < code.length; i++) {
    bytes[i + taken] = code[i];
    if (isFollowedByLocal(code[i])) bytes[i + 1 + taken] = locals[taken++];
  }
  return bytes;
}
