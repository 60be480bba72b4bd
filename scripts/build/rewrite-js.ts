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
  return replace(code, /Math_fround\((-?[\d.]+(?:e[-+]?\d+)?)\)/g, (call, literal) =>
    Math.fround(+literal) === +literal ? `(${literal})` : call,
  );
}

/**
 * Gives each function with a loop its own copy of the views of memory that it uses most. An engine reloads and checks an
 * outer variable at every use, and a local only once. The copies cannot go stale, as a memory never grows.
 */
function localiseViews(code: string): string {
  const view = /\bHEAPF?32\b/g;
  return replace(code, /^( function (?!__wasm_)[\w$]+\(.*\) \{\n)((?: {2}.*\n)*)/gm, (_, head, body) => {
    if (!body.includes('while (1)')) return head + body;
    const copies = [...new Set(body.match(view))].map((name) => `  var local${name} = ${name};\n`);
    return head + copies.join('') + body.replace(view, 'local$&');
  });
}

export function rewriteJs(code: string): string {
  return localiseViews(dropConversions(code));
}
