// Rewrites what wasm2js generates, to be quicker and smaller. Past 250,000 bytes, minified, webpack warns of the chunk.

import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { Linter } from 'eslint';
import { byFirstUse } from './first-use.js';
import { orderOperands } from './operand-order.js';
import { bySimilarity } from './similar-order.js';

const FUNCTION = /^ function \$\d+\(.*\n(?: {2}.*\n|\n)* }\n/gm;

function replace(code: string, pattern: RegExp, replacer: (...groups: string[]) => string): string {
  const result = code.replace(pattern, replacer);
  if (result === code) throw new Error(`wasm2js no longer generates anything like ${pattern}`);
  return result;
}

/**
 * Drops conversions that asm.js demanded, and that change nothing: every value is converted where it is computed, so a
 * variable or an argument is a 32-bit number already, or a boolean, which compares and adds as one.
 */
function dropConversions(code: string): string {
  code = replace(code, /^ {2}(\$\w+) = (\1 \| 0|Math_fround\(\1\));\n/gm, () => '');
  code = replace(code, /(?<!(?:switch|if|while) |[\w\]])\((\$\w+) \| 0\)/g, (_, name) => name);
  // A function has converted what it returns.
  code = replace(code, /(?<!(?:switch|if|while) |[\w\]])\((\$\d+\([^()]*\)) \| 0\)/g, (_, call) => call);
  // A shift or a mask converts its operand by itself.
  code = replace(code, / \| 0\)(?= (?:<<|>>|&|\^) )/g, () => ')');
  // So does the sum that another is part of, unless it has a division to round.
  code = replace(code, /^(?!.* \/ ).*$/gm, (line) => line.replace(/ \| 0\)(?= [-+] )/g, ')'));
  code = replace(code, /Math_fround(?=\(Math_(?:abs|floor|ceil)\()/g, () => '');
  return replace(code, /Math_fround\((-?[\d.]+(?:e[-+]?\d+)?)\)/g, (_, literal) =>
    spellFloat(Math.fround(+literal)),
  );
}

/** A float32 as it is, or as a far shorter number that rounds to it. */
function spellFloat(value: number): string {
  let digits = 1;
  while (Math.fround(+value.toPrecision(digits)) !== value) digits++;
  const short = String(+value.toPrecision(digits));
  if (short.length + 4 < String(value).length) return `Math_fround(${short})`;
  return `(${Object.is(value, -0) ? '-0' : value})`;
}

/** WebAssembly has no `not`, so it comes as `^ -1`. */
function spellNot(code: string): string {
  const not = /(?<=\(| = )(\$\w+|HEAP32\[[^[\]\n]*\]|\((?:[^()\n]|\([^()\n]*\))*\)) \^ -1(?=[);,]| \|)/g;
  return replace(code, not, (_, operand) => `~${operand}`);
}

/** Adds up the constants in the address of a field of a field. */
function foldOffsets(code: string): string {
  const sum = /\((\$\w+) \+ (\d+)\) \+ (\d+)(?= >> 2| \| 0)/g;
  return replace(
    code.replaceAll(' - -', ' + '),
    sum,
    (_, base, outer, inner) => `${base} + ${+outer + +inner}`,
  );
}

/** wasm2js works out a store's address and value beforehand, in case a call grows the memory. Ours never grows. */
function storeDirectly(code: string): string {
  const store = /\((wasm2js_i32\$\d) = (.*), (wasm2js_\w+\$\d) = (.*)\), (HEAP\w+)\[\1 (.*)\] = \3(?=;?$)/gm;
  return replace(
    code,
    store,
    (_, _a, address, _b, value, view, rest) =>
      `${view}[(${address.replace(/ \| 0$/, '')}) ${rest}] = ${value}`,
  );
}

/** Spells a change to a word in memory, and a choice between two values for one variable, as a person would. */
function shortenAssignments(code: string): string {
  const change = /^( +)(HEAP32\[(?:(?!\w\()[^\n=])*\]) = \2 ([-+|&]) ([\w$]+)(?: \| 0)?;?$/gm;
  code = replace(
    code,
    change,
    (_, indent, word, operator, value) => `${indent}${word} ${operator}= ${value};`,
  );
  const choice = /^( +)if \((.*)\) \{\n\1 (\$\w+) = (.*?);?\n\1\} else \{\n\1 \3 = (.*?);?\n\1\}\n/gm;
  return replace(
    code,
    choice,
    (_, indent, test, name, a, b) => `${indent}${name} = (${test}) ? (${a}) : (${b});\n`,
  );
}

/** Declares each function's variables in order of use. */
function orderVariables(code: string): string {
  return replace(code, /^ {2}var (.*\$.*);\n((?: {2}.*\n)*)/gm, (_, declared, body) => {
    const uses = body.match(/\w*\$\w+/g) ?? [];
    const used = declared
      .split(', ')
      .filter((variable) => uses.some((name) => variable.startsWith(`${name} `)));
    return used.length ? `  var ${byFirstUse(used, uses).join(', ')};\n${body}` : body;
  });
}

/** Every variable starts at zero, but few of those zeros are ever read. The linter's flow analysis finds the others. */
function dropUnreadZeros(code: string): string {
  const lines = code.split('\n');
  const unread = new Linter().verify(code, { rules: { 'no-useless-assignment': 'error' } });
  for (const { line, column, fatal, message } of unread.reverse()) {
    if (fatal) throw new Error(message);
    const text = lines[line - 1];
    if (!text.startsWith('  var ')) continue;
    lines[line - 1] =
      text.slice(0, column - 1) + text.slice(column - 1).replace(/^([\w$]+) = \(?0\)?(?=[,;])/, '$1');
  }
  return lines.join('\n');
}

/** Few functions have more parameters than this. */
const VIEWS_PLACE = 5;

/** Copies cost download, and pay only if this share of a function's loads and stores are in loops that call nothing. */
const LEAST_SHARE_IN_LOOPS = 0.6;

const VIEW = /\bHEAPF?32\b/g;

function countAccessesInLoops(body: string): number {
  let count = 0;
  for (const [loop, , inside] of body.matchAll(/^( +)(?:\w+ ?: )?while \(.*\n((?:\1 .*\n)*)/gm))
    count += /\$\d+\(|FUNCTION_TABLE/.test(inside)
      ? countAccessesInLoops(inside)
      : (loop.match(VIEW)?.length ?? 0);
  return count;
}

/**
 * Gives each function that is mostly loops its own copy of the views of memory that it uses most. An engine reloads and
 * checks an outer variable at every use, and a local only once. The copies cannot go stale, as a memory never grows.
 *
 * Minifiers name variables by their place in a function. At the same place in all, the copies get the same names, which gzips better.
 */
function localiseViews(code: string): string {
  const parts = /^( function (?!__wasm_)[\w$]+\((.*)\) \{\n)(?: {2}var (.*);\n)?((?: {2}.*\n)*)/gm;
  code = replace(code, /^ function __wasm_memory_grow[^]*?\n }\n|^ memory\.grow = .*\n/gm, () => '');
  return replace(code, parts, (whole, head, parameters, declared, body) => {
    const accesses = body.match(VIEW);
    if (!accesses || countAccessesInLoops(body) < LEAST_SHARE_IN_LOOPS * accesses.length) return whole;
    const copies = [...new Set(accesses)].sort().map((name) => `local${name} = ${name}`);
    const variables = declared?.split(', ') ?? [];
    variables.splice(Math.max(VIEWS_PLACE - parameters.split(',').length, 0), 0, ...copies);
    return `${head}  var ${variables.join(', ')};\n${body.replace(VIEW, 'local$&')}`;
  });
}

/**
 * Every loop comes as `while (1) { before; if (test) { after; continue; } break; }`. This gives each the form that it
 * had in the source, which minifiers do not.
 */
function restoreLoops(code: string): string {
  const loop =
    /^( +)while \(1\) \{\n((?:\1 .*\n)*?)\1 if \((.*)\) \{\n((?:\1 {2}.*\n)*?)\1 {2}continue;?\n\1 \}\n\1 break;\n\1\}/gm;
  const restore = (_: string, indent: string, before: string, test: string, after: string): string => {
    if (!before) return `${indent}while (${test}) {\n${after}${indent}}`;
    // In a `do` loop, another `continue` would meet the test.
    if (!after && !before.includes('continue')) return `${indent}do {\n${before}${indent}} while (${test})`;
    return `${indent}for (;;) {\n${before}${indent} if (!(${test})) break;\n${after}${indent}}`;
  };
  // One pass takes only the outermost of a nest.
  do code = replace(code, loop, restore);
  while (code.search(loop) >= 0);
  return code;
}

/** Writes the data, which is mostly zeros, as words. They are shorter than base64, and need no decoder. */
function spellData(code: string): string {
  code = replace(code, /^ {2}var base64ReverseLookup[^]*?return uint8Array;\s*}\n/gm, () => '');
  return replace(
    code,
    /base64DecodeToExistingUint8Array\(bufferView, (\d+), "(.*)"\)/g,
    (_, address, text) => {
      const bytes = Buffer.concat([Buffer.from(text, 'base64'), Buffer.alloc(3)]);
      const words = Array.from({ length: bytes.length >> 2 }, (_, i) => bytes.readInt32LE(4 * i) || '');
      return `new Int32Array(bufferView.buffer, ${address}).set([${words.join()}])`;
    },
  );
}

/** A function that is passed by pointer has a record of eight words, of which only the sixth is ever read: its place in the table. */
function countFunctionRecords(code: string): string {
  const records = /new Int32Array\(bufferView\.buffer, (\d+)\)\.set\(\[((?:28,,,\d+,8,\d+(?:,,,)?)+)\]\)/g;
  return replace(code, records, (whole, address, words) => {
    const places = words
      .split(',')
      .filter((_, i) => i % 8 === 5)
      .map(Number);
    if (places.some((place, i) => place !== places[0] + i)) return whole;
    const first = +address + 20 - 32 * places[0];
    return `for (var i = ${places[0]}; i <= ${places.at(-1)}; i++) new Int32Array(bufferView.buffer, ${first} + 32 * i).set([i])`;
  });
}

/** With its variables numbered, as a minifier will name them by their order. */
function tokensOf(text: string): string[] {
  const numbers = new Map<string, number>();
  const numbered = text.replace(/\$\w+\b(?!\()/g, (name) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `v${numbers.get(name)}`;
  });
  return numbered.match(/\w+|[^\s\w]+/g)!;
}

/** `start` is where the order begins, as a share of the functions. */
function orderFunctions(code: string, start: number): string {
  const functions: string[] = code.match(FUNCTION)!;
  functions.push(...functions.splice(0, start * functions.length));
  const ordered = bySimilarity(functions, tokensOf, 15_000);
  return replace(code, FUNCTION, () => ordered.shift()!);
}

/** A minifier would move a function that is named only by the table or the exports to there, and so undo the order. */
function assignInPlace(code: string): string {
  const places = new Map<string, string>();
  const add = (name: string, place: string): unknown =>
    places.set(name, `${places.get(name) ?? ''}${place} = `);
  code = replace(code, /^ var FUNCTION_TABLE = \[(.*)\];\n/gm, (_, list) => {
    list.split(', ').forEach((name, i) => add(name, `FUNCTION_TABLE[${i}]`));
    return '';
  });
  code = replace(code, /^ return \{\n((?: {2}".*\n)+) };/gm, (_, list) => {
    for (const [, key, name] of list.matchAll(/"(\w+)": (\$\d+)/g)) add(name, `exported.${key}`);
    return ' return exported;';
  });
  code = replace(code, /\/\/ EMSCRIPTEN_START_FUNCS/g, () => 'var FUNCTION_TABLE = [], exported = {};');
  return replace(code, FUNCTION, (whole) => {
    const [name] = /\$\d+/.exec(whole)!;
    const place = places.get(name);
    if (!place) return whole;
    const isCalled = code.split(`${name}(`).length > 2;
    return isCalled ? `${whole} ${place}${name};\n` : ` ${place}${whole.trim().replace(name, '')};\n`;
  });
}

/** Orders that begin at different functions end up to 1 KB apart, so a few are measured. */
function chooseOrder(code: string): string {
  const texts = [0, 1 / 3, 2 / 3].map((start) => assignInPlace(orderFunctions(code, start)));
  const sizes = texts.map(
    (text) => gzipSync(transformSync(text, { minify: true }).code, { level: 9 }).length,
  );
  return texts[sizes.indexOf(Math.min(...sizes))];
}

export function rewriteJs(code: string): string {
  const steps = [
    dropConversions,
    foldOffsets,
    storeDirectly,
    shortenAssignments,
    orderVariables,
    dropUnreadZeros,
    localiseViews,
    restoreLoops,
    spellData,
    countFunctionRecords,
    orderOperands,
    spellNot,
    chooseOrder,
  ];
  return steps.reduce((text, step) => step(text), code);
}
