// Rewrites a compiled module so that it compresses better. It runs the same instructions.

import binaryen from 'assemblyscript/binaryen';
import { byFirstUse } from './first-use.js';
import { bySimilarity } from './similar-order.js';

function orderLocals(text: string): string {
  const parts = /((?:^ {2}\(local .*\n)+)((?:^ {2}.*\n)*)/gm;
  return text.replace(parts, (_, locals: string, body: string) => {
    const uses = body.match(/(?<=local\.\w+ )\$\w+/g) ?? [];
    return byFirstUse(locals.match(/.*\n/g)!, uses).join('') + body;
  });
}

/** Without the numbers of locals, which are packed apart, or the names of labels, which are not stored. */
function tokensOf(text: string): string[] {
  return text.replace(/(local\.\w+|br\w*|block|loop) \$\w+/g, '$1').match(/[^\s()]+/g)!;
}

function orderFunctions(text: string): string {
  const functions = /^ \(func .*\n(?: {2}.*\n)* \)\n/gm;
  const ordered = bySimilarity(text.match(functions)!, tokensOf, 1000);
  return text.replace(functions, () => ordered.shift()!);
}

/** Reads a string of the text format. Binaryen escapes a byte as two hexadecimal digits, or a few as C does. */
function bytesOf(text: string): number[] {
  return (text.match(/\\[\da-f]{2}|\\?./g) ?? []).map((unit) => {
    if (unit.length === 3) return parseInt(unit.slice(1), 16);
    return { '\\t': 9, '\\n': 10, '\\r': 13 }[unit] ?? unit.charCodeAt(unit.length - 1);
  });
}

/** The data comes in hundreds of pieces of a few bytes. They are joined, from a whole word, where only a few zeros lie between. */
function joinData(pieces: string): string {
  const runs: { start: number; bytes: number[] }[] = [];
  for (const piece of pieces.trimEnd().split('\n')) {
    const [, address, text] = /\(i32\.const (\d+)\) "(.*)"\)$/.exec(piece)!;
    const offset = Number(address);
    let run = runs.at(-1);
    if (!run || offset > run.start + run.bytes.length + 64)
      runs.push((run = { start: offset & -4, bytes: [] }));
    run.bytes.push(...new Uint8Array(offset - run.start - run.bytes.length), ...bytesOf(text));
  }
  const escape = (bytes: number[]): string => Buffer.from(bytes).toString('hex').replace(/../g, '\\$&');
  return runs.map(({ start, bytes }) => ` (data (i32.const ${start}) "${escape(bytes)}")\n`).join('');
}

export function rewriteWasm(bytes: Uint8Array): Uint8Array {
  const ordered = orderFunctions(orderLocals(binaryen.readBinary(bytes).emitText()));
  const text = ordered.replace(/(?:^ \(data .*\n)+/m, joinData);
  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);
  return binaryen.parseText(text).emitBinary();
}

/** The code that only they reach is left for an optimiser to drop. */
export function withoutExports(bytes: Uint8Array, names: string[]): Uint8Array {
  const module = binaryen.readBinary(bytes);
  for (const name of names) module.removeExport(name);
  return module.emitBinary();
}
