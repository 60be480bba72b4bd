// Rewrites what wasm2js generates, so that engines run it faster.

function replace(code: string, pattern: RegExp, replacer: (...groups: string[]) => string): string {
  const result = code.replace(pattern, replacer);
  if (result === code) throw new Error(`wasm2js no longer generates anything like ${pattern}`);
  return result;
}

/** Whether the bracket at `end` closes the arguments of a call. */
function closesCall(line: string, end: number): boolean {
  let at = end;
  for (let depth = 1; depth > 0 && --at >= 0;) depth += +(line[at] === ')') - +(line[at] === '(');
  return /[\w\]]/.test(line[at - 1] ?? '');
}

/** Drops each ` | 0` that `pattern` finds before a bracket. An argument keeps its own, since the callee's has been dropped. */
function dropFromGroups(line: string, pattern: RegExp): string {
  return line.replace(pattern, (found, at: number) =>
    closesCall(line, at + found.length - 1) ? found : ')',
  );
}

/**
 * Drops conversions that asm.js demanded, and that change nothing: every value is converted where it is computed, so a
 * variable or an argument is a 32-bit number already, or a boolean, which compares and adds as one.
 */
export function dropConversions(code: string): string {
  code = replace(code, /^ {2}(\$\w+) = (\1 \| 0|Math_fround\(\1\));\n/gm, () => '');
  code = replace(code, /(?<!(?:switch|if|while) |[\w\]])\((\$\w+) \| 0\)/g, (_, name) => name);
  // A function has converted what it returns.
  code = replace(
    code,
    /(?<!(?:switch|if|while) |[\w\]])\((assembly_\w+\([^()]*\)) \| 0\)/g,
    (_, call) => call,
  );
  // A shift or a mask converts its operand by itself.
  code = replace(code, /^.*$/gm, (line) => dropFromGroups(line, / \| 0\)(?= (?:<<|>>|&|\^) )/g));
  // So does the sum that another is part of, unless it has a division to round.
  code = replace(code, /^(?!.* \/ ).*$/gm, (line) => dropFromGroups(line, / \| 0\)(?= [-+] )/g));
  code = replace(code, /Math_fround(?=\(Math_(?:abs|floor|ceil)\()/g, () => '');
  return replace(
    code,
    /Math_fround\((-?[\d.]+(?:e[-+]?\d+)?)\)/g,
    (_, literal) => `(${Object.is(+literal, -0) ? '-0' : Math.fround(+literal)})`,
  );
}

/** Copies of the views pay only if this share of a function's loads and stores are in loops that call nothing. */
const LEAST_SHARE_IN_LOOPS = 0.6;

const VIEW = /\bHEAPF?32\b/g;

function countAccessesInLoops(body: string): number {
  let count = 0;
  for (const [loop, , inside] of body.matchAll(/^( +)(?:\w+ ?: )?while \(.*\n((?:\1 .*\n)*)/gm))
    count += /assembly_\w+\(|FUNCTION_TABLE/.test(inside)
      ? countAccessesInLoops(inside)
      : (loop.match(VIEW)?.length ?? 0);
  return count;
}

/**
 * Gives each function that is mostly loops its own copy of the views of memory that it uses most. An engine reloads and
 * checks an outer variable at every use, and a local only once. The copies cannot go stale, as a memory never grows.
 */
function localiseViews(code: string): string {
  return replace(code, /^( function assembly_.*\n)((?: {2}.*\n)*)/gm, (whole, head, body) => {
    const accesses = body.match(VIEW);
    if (!accesses || countAccessesInLoops(body) < LEAST_SHARE_IN_LOOPS * accesses.length) return whole;
    const copies = [...new Set(accesses)].map((name) => `local${name} = ${name}`);
    return `${head}  var ${copies.join(', ')};\n${body.replace(VIEW, 'local$&')}`;
  });
}

/** An engine treats a variable that is never assigned again as a constant, and only growing would assign the views. */
function dropGrowth(code: string): string {
  return replace(code, /^ function __wasm_memory_grow[^]*?\n }\n|^ memory\.grow = .*\n/gm, () => '').replace(
    /__wasm_memory_grow/g,
    'undefined',
  );
}

/** wasm2js reinterprets a float by two calls, between which an engine may box it. */
function inlineReinterpretation(code: string): string {
  code = replace(code, /(?<!function )wasm2js_scratch_store_f32\(/g, () => '(f32ScratchView[2] = ');
  code = replace(code, /(?<!function )wasm2js_scratch_store_i32\(2, /g, () => '(i32ScratchView[2] = ');
  code = replace(code, /(?<!function )wasm2js_scratch_load_f32\(\)/g, () => 'f32ScratchView[2]');
  return replace(code, /wasm2js_scratch_load_i32\(2\)/g, () => 'i32ScratchView[2]');
}

export function rewriteJs(code: string): string {
  const steps = [dropConversions, inlineReinterpretation, dropGrowth, localiseViews];
  return steps.reduce((text, step) => step(text), code);
}
