// Makes the js backend, build/js.js, from the scalar kernel.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { rewriteJs } from './rewrite-js.js';

/** In tokens. V8 stops optimising a function some way past this, and the backend then runs many times slower. */
const LARGEST_FUNCTION = 10_000;

const wasm2js = createRequire(import.meta.url).resolve('binaryen/bin/wasm2js');
// Its input is optimised already, and higher levels take twice as long to make code that is no faster.
const options = ['-O1', '--debuginfo', '--enable-bulk-memory', '--emscripten'];
// It is WebAssembly itself, and ends too soon to repay V8's optimising it.
const code = execFileSync(process.execPath, ['--liftoff-only', wasm2js, 'build/scalar.wasm', ...options], {
  encoding: 'utf8',
  maxBuffer: Infinity,
});

for (const body of code.split(/^ function /m)) {
  const tokens = body.match(/[\w$]+|[^\s\w$]+/g)!;
  if (tokens.length > LARGEST_FUNCTION)
    throw new Error(`${tokens[0]} has ${tokens.length} tokens: inline less`);
}
writeFileSync('build/js.js', `${rewriteJs(code)}\nexport default instantiate;\n`);
