// `save` and `restore`. docs/format.md describes the bytes, which every later release must open.

import { Built, NONE, Stat, Structure } from '../../assembly/protocol.js';
import { type ItemSet, STATE } from '../api/item-set.js';
import { Config } from '../check/config.js';
import { checkInteger, refuseRange, refuseType } from '../check/refuse.js';
import type { Block } from '../runtime/block.js';
import { proposeIds } from '../runtime/building.js';
import type { Bytes } from '../types/arrays.js';
import { checksum } from './checksum.js';

/** "NRFD" */
const MAGIC = 0x4446524e;
const VERSION = 2;

/** The oldest that has the shape, so that a release that could open the file does. */
function versionOf({ shape }: Config): number {
  return shape.vertices ? 2 : 1;
}

/** The words of the header. The checksum is of all that follows it. */
const enum Header {
  Magic,
  Version,
  Bytes,
  Checksum,
  OptionWords,
  Size,
  Splits,
  Built,
  End,
}

const MOST_OPTION_WORDS = 240;

function wordsOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength >>> 2);
}

/** What follows the options, as words, so that any bits are copied as they are. */
function sectionsOf(block: Block, size: number, splits: number): Int32Array[] {
  const { positions, sizes, rotations, layers, lines, kernel } = block;
  const [ids, distances] = [kernel.ids.whole, kernel.distances.whole];
  return [
    positions,
    sizes,
    rotations,
    layers,
    lines,
    ids.subarray(0, size),
    distances.subarray(0, splits),
  ].map(wordsOf);
}

/** With the padding at the end. */
function totalBytes(config: Config, capacity: number, otherWords: number): number {
  const { stride, width, sizesEach, rotationWidth } = config;
  const each = (stride || width) + sizesEach + rotationWidth + 1 + +!!config.shape.hasLines;
  return 16 * Math.ceil((Header.End + capacity * each + otherWords) / 4);
}

export function save(block: Block): Bytes {
  const { exports, address, config, capacity } = block;
  const size = block.statistic(Stat.Size);
  const splits = exports.listSaved(block.kernel.context, address);
  proposeIds(block, block.kernel.ids.whole, size);
  const invalid = exports.checkProposed(address, 0);
  if (invalid !== NONE) block.refuseItem(invalid);

  const text = JSON.stringify({ ...config.options, capacity });
  const optionWords = (text.length + 3) >> 2;
  const bytes = new Uint8Array(totalBytes(config, capacity, optionWords + size + splits));
  const words = wordsOf(bytes);
  const structure = block.statistic(Stat.Structure);
  const built =
    structure >= Structure.Grid ? Built.Cells : structure > Structure.BruteForce ? Built.Tree : Built.Nothing;
  words.set([MAGIC, versionOf(config), bytes.length, 0, optionWords, size, splits, built]);
  for (let i = 0; i < 4 * optionWords; i++) bytes[4 * Header.End + i] = (text[i] ?? ' ').charCodeAt(0);
  let at = Header.End + optionWords;
  for (const section of sectionsOf(block, size, splits)) {
    words.set(section, at);
    at += section.length;
  }
  words[Header.Checksum] = checksum(words.subarray(Header.OptionWords));
  return bytes;
}

function readBytes(source: unknown): Uint8Array {
  // By tag, because it may be from another realm.
  const isBuffer = /ArrayBuffer]/.test({}.toString.call(source));
  if (!isBuffer && !ArrayBuffer.isView(source))
    refuseType('bytes', source, 'an ArrayBuffer or a view of one');
  const { buffer, byteOffset, byteLength } = source as ArrayBufferView;
  // One that has been transferred cannot be viewed.
  if (!byteLength) return new Uint8Array(0);
  const bytes = new Uint8Array(isBuffer ? (source as ArrayBuffer) : buffer, byteOffset, byteLength);
  return byteOffset & 3 ? bytes.slice() : bytes;
}

function refuseBytes(fault: string): never {
  throw new RangeError(`the bytes to restore are ${fault}`);
}

/** Runs a step in which any refusal is the fault of the bytes. */
function blamingBytes<T>(step: () => T): T {
  try {
    return step();
  } catch (error) {
    refuseBytes(`damaged: ${(error as Error).message}`);
  }
}

export function restore<T extends ItemSet>(source: unknown, create: (config: Config) => T): T {
  const bytes = readBytes(source);
  const { length } = bytes;
  const words = wordsOf(bytes);
  const [, version, promised, sum, optionWords, size, splits, built] = Uint32Array.from(
    words.subarray(0, Header.End),
  );
  if (bytes.subarray(0, 4).some((byte, i) => byte !== ((MAGIC >> (8 * i)) & 255)))
    refuseBytes('not a saved nearfield index');
  if (version > VERSION)
    refuseBytes(`from a newer format, version ${version}: this release reads up to ${VERSION}`);
  if (length < 4 * Header.End || length < promised)
    refuseBytes(`cut short: there are ${length}, of at least ${Math.max(promised || 0, 4 * Header.End)}`);

  const config = blamingBytes(() => {
    if (length !== promised || (sum | 0) !== checksum(words.subarray(Header.OptionWords)))
      throw new Error('their length or checksum is wrong');
    const end = Header.End + checkInteger('the length of the options', optionWords, 0, MOST_OPTION_WORDS);
    const config = new Config(JSON.parse(String.fromCharCode(...bytes.subarray(4 * Header.End, 4 * end))));
    if (version !== versionOf(config))
      refuseRange('their version', version, `${versionOf(config)}, for their shape`);
    checkInteger('the count of splits', splits, 0, checkInteger('the size', size, 0, config.capacity));
    const needed = totalBytes(config, config.capacity, optionWords + size + splits);
    if (length !== needed) refuseRange('their length', length, `${needed}, for their options`);
    return config;
  });

  const index = create(config);
  const state = index[STATE];
  const block = state.readable();
  let at = Header.End + optionWords;
  for (const section of sectionsOf(block, size, splits))
    section.set(words.subarray(at, (at += section.length)));
  try {
    blamingBytes(() => {
      for (const line of block.lines) checkInteger('a line', line, 0, config.capacity);
      proposeIds(block, block.kernel.ids.whole, size);
      const invalid = block.exports.adoptSaved(block.kernel.context, block.address, splits, built);
      if (invalid !== NONE) block.refuseItem(invalid);
      if (index.size < size) throw new Error('an id is repeated');
    });
  } catch (error) {
    index.dispose();
    throw error;
  }
  state.watcher?.noteReadAll(block);
  return index;
}
