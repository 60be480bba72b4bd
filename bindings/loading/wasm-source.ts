// Turning what a game hosts into a module of this release, or saying why it is not one.

import { refuseType } from '../check/refuse.js';
import type { WasmSource } from '../types/loading.js';
import type { Flavor } from './engine.js';

const MAGIC = [0, 0x61, 0x73, 0x6d];

/** By tag, because the global may be missing, or not the one that made the value, as under Jest. */
function isA(kind: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${kind}]`;
}

function isAddress(source: WasmSource): boolean {
  // A polyfill's URL may have no tag.
  return (
    typeof source === 'string' || isA('URL', source) || (typeof URL === 'function' && source instanceof URL)
  );
}

/** By shape, because on Node 20 without WebAssembly merely touching `Response` ends the process. */
function isResponse(source: object): source is Response {
  return 'arrayBuffer' in source && 'status' in source;
}

async function readResponse(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`HTTP ${response.status}${response.status === 404 ? ', not found' : ''}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function readAddress(address: string): Promise<Uint8Array> {
  // Importing 'node:fs' would break bundlers.
  const files = globalThis.process?.getBuiltinModule?.('node:fs');
  if (files && address.startsWith('file:'))
    return files.promises.readFile(process.getBuiltinModule('node:url').fileURLToPath(address));
  if (files && !globalThis.location && !/^[a-z]{2,}:/i.test(address)) return files.promises.readFile(address);
  return readResponse(await fetch(address));
}

async function readBytes(source: WasmSource, name: string, label: string): Promise<Uint8Array> {
  if (isA('ArrayBuffer', source)) return new Uint8Array(source as ArrayBuffer);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (!isAddress(source) && !(typeof source === 'object' && source !== null && isResponse(source))) {
    refuseType(name, source, 'a URL, a URL string, a Response, bytes or a WebAssembly.Module');
  }
  try {
    return await (isAddress(source) ? readAddress(String(source)) : readResponse(source as Response));
  } catch (cause) {
    throw new Error(`${label} is missing or could not be read: ${(cause as Error).message}`, { cause });
  }
}

async function compile(bytes: Uint8Array<ArrayBuffer>, label: string): Promise<WebAssembly.Module> {
  if (MAGIC.some((byte, i) => bytes[i] !== byte)) {
    const isPage = /^\s*</.test(String.fromCharCode(...bytes.subarray(0, 64)));
    throw new Error(
      `${label} is not WebAssembly${isPage ? ': it looks like an HTML page, so the file may be missing' : ''}`,
    );
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error(
      `${label} is not WebAssembly that compiles, and may be damaged: ${(cause as Error).message}`,
      { cause },
    );
  }
}

export interface Hosted {
  module: WebAssembly.Module;
  /** There are none if the source is a module already. */
  bytes?: BufferSource;
}

export async function compileHosted(source: WasmSource, flavor: Flavor): Promise<Hosted> {
  const name = `wasm.${flavor}`;
  const address = isAddress(source) ? String(source) : (source as Response | null)?.url;
  const label = address ? `${name} (${address.slice(0, 200)})` : name;
  // Copied, since they may be compiled again after the caller has reused them.
  const bytes = isA('WebAssembly.Module', source)
    ? undefined
    : new Uint8Array(await readBytes(source, name, label));
  const module = bytes ? await compile(bytes, label) : (source as WebAssembly.Module);

  const [section] = WebAssembly.Module.customSections(module, 'nearfield');
  const [release, kind] = section
    ? String.fromCharCode(...new Uint8Array(section).subarray(0, 100)).split(' ')
    : [];
  const remedy = `host this release's nearfield/${flavor}.wasm`;
  if (release !== RELEASE) {
    throw new Error(
      `${label} comes from another release (${release ?? 'or is not nearfield at all'}), and this is ${RELEASE}: ${remedy}`,
    );
  }
  if (kind !== flavor) throw new Error(`${label} is the ${kind} build: ${remedy}`);
  return { module, bytes };
}
