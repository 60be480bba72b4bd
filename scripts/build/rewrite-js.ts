// Rewrites what wasm2js generates, to be quicker and smaller. Past 250,000 bytes, minified, webpack warns of the chunk.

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
  // A shift or a mask converts its operand by itself.
  code = replace(code, / \| 0\)(?= (?:<<|>>|&|\^) )/g, () => ')');
  code = replace(code, /Math_fround(?=\(Math_(?:abs|floor|ceil)\()/g, () => '');
  return replace(code, /Math_fround\((-?[\d.]+(?:e[-+]?\d+)?)\)/g, (call, literal) =>
    Math.fround(+literal) === +literal ? `(${literal})` : call,
  );
}

/** Few functions have more parameters than this. */
const VIEWS_PLACE = 5;

/**
 * Gives each function with a loop its own copy of the views of memory that it uses most. An engine reloads and checks an
 * outer variable at every use, and a local only once. The copies cannot go stale, as a memory never grows.
 *
 * Minifiers name variables by their place in a function. At the same place in all, the copies get the same names, which gzips better.
 */
function localiseViews(code: string): string {
  const view = /\bHEAPF?32\b/g;
  const parts = /^( function (?!__wasm_)[\w$]+\((.*)\) \{\n)(?: {2}var (.*);\n)?((?: {2}.*\n)*)/gm;
  code = replace(code, /^ function __wasm_memory_grow[^]*?\n }\n|^ memory\.grow = .*\n/gm, () => '');
  return replace(code, parts, (whole, head, parameters, declared, body) => {
    const copies = [...new Set(body.match(view))].sort().map((name) => `local${name} = ${name}`);
    if (!body.includes('while (1)') || !copies.length) return whole;
    const variables = declared?.split(', ') ?? [];
    variables.splice(Math.max(VIEWS_PLACE - parameters.split(',').length, 0), 0, ...copies);
    return `${head}  var ${variables.join(', ')};\n${body.replace(view, 'local$&')}`;
  });
}

/** Turns `while (1) { if (test) { … continue; } break; }` into `while (test) { … }`, which minifiers do not. */
function restoreLoops(code: string): string {
  const loop =
    /^( +)while \(1\) \{\n\1 if \((.*)\) \{\n((?:\1 {2}.*\n)*?)\1 {2}continue;?\n\1 \}\n\1 break;\n\1\}/gm;
  // One pass takes only the outermost of a nest.
  do code = replace(code, loop, (_, indent, test, body) => `${indent}while (${test}) {\n${body}${indent}}`);
  while (code.search(loop) >= 0);
  return code;
}

/** Joins the data, which comes in hundreds of pieces of a few bytes, wherever only a few zeros lie between. */
function joinData(code: string): string {
  const piece = /^ {2}(base64DecodeToExistingUint8Array\(bufferView), (\d+), "(.*)"\);\n/gm;
  const runs: { call: string; start: number; bytes: Buffer }[] = [];
  for (const [, call, address, text] of code.matchAll(piece)) {
    const last = runs.at(-1);
    const gap = last ? +address - last.start - last.bytes.length : Infinity;
    if (last && gap < 64)
      last.bytes = Buffer.concat([last.bytes, Buffer.alloc(gap), Buffer.from(text, 'base64')]);
    else runs.push({ call, start: +address, bytes: Buffer.from(text, 'base64') });
  }
  return replace(code, piece, () => {
    const run = runs.shift();
    return run ? `  ${run.call}, ${run.start}, "${run.bytes.toString('base64')}");\n` : '';
  });
}

export function rewriteJs(code: string): string {
  return joinData(restoreLoops(localiseViews(dropConversions(code))));
}
