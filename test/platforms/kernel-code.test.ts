/** What the shipped kernels must and must not hold. */
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { load } from 'nearfield';
import { expect, it } from 'vitest';
import { ROOT } from '../docs/manual.js';
import { BACKENDS } from '../support/matrix.js';

// Safari 16.4's optimiser keeps only half of the vector that a `select` picks. Use a mask instead.
it('simd never selects between vectors, and has no variables of its own', () => {
  const wasmOpt = createRequire(import.meta.url).resolve('binaryen/bin/wasm-opt');
  const args = [wasmOpt, 'dist/simd.wasm', '--all-features', '--print-full'];
  const text = execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: Infinity });
  const firstSelectOf = (type: string) =>
    new RegExp(`^( *)\\(select\\n(\\1 .*\\n)*\\1\\) \\(; ${type} ;\\)`, 'm').exec(text)?.[0].slice(0, 2000);
  expect(firstSelectOf('i32')).toBeDefined();
  expect(firstSelectOf('v128')).toBeUndefined();
  // A constant that is worked out by a call becomes one, and every offset that depends on it is then loaded.
  expect(text.match(/\(global \$assembly\S+ \(mut .*/g)).toBeNull();
});

it.each(BACKENDS)('a stack trace on %s has the names in the source', async (backend) => {
  const index = (await load({ backend })).createIndex({ capacity: 20_000 });
  index.build(20_000);
  let stack = '';
  try {
    // This is refused from inside the kernel.
    index.pairs({ distance: 1, sorted: false });
  } catch (error) {
    stack = error.stack;
  }
  expect(stack).toMatch(/Collector\.receive[^]*assembly.context.outbox.StreamBuffer.flush/);
});
