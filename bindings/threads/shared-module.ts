// The kernel for a shared memory. It needs no build of its own: only the type of the memory that it imports differs.

/** In that import, the name "memory" and the kind 2 are followed by the limits: 0 for no maximum, and a minimum of one byte. */
const MEMORY_IMPORT = [6, ...Array.from('memory', (letter) => letter.charCodeAt(0)), 2, 0];

/** The limits of a shared memory must have a maximum. This is 2 GiB, in pages, as LEB128. */
const SHARED = 3;
const MAXIMUM = [0x80, 0x80, 0x02];

const HEADER_BYTES = 8;

export function withSharedMemory(source: BufferSource): Uint8Array<ArrayBuffer> {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  // The types come first, and then the imports, which are short enough for a one-byte length.
  let at = HEADER_BYTES + 1;
  let typeBytes = 0;
  for (let shift = 0; shift === 0 || bytes[at - 1] > 0x7f; shift += 7)
    typeBytes |= (bytes[at++] & 0x7f) << shift;
  const importsLength = at + typeBytes + 1;
  const start = bytes.findIndex(
    (_, i) => i > importsLength && MEMORY_IMPORT.every((byte, j) => bytes[i + j] === byte),
  );
  const limits = start + MEMORY_IMPORT.length - 1;

  const shared = new Uint8Array(bytes.length + MAXIMUM.length);
  shared.set(bytes.subarray(0, limits + 2));
  shared.set(MAXIMUM, limits + 2);
  shared.set(bytes.subarray(limits + 2), limits + 2 + MAXIMUM.length);
  shared[limits] = SHARED;
  shared[importsLength] += MAXIMUM.length;
  return shared;
}
