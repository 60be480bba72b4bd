import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Contender } from '../harness/task.js';
import { inScratchDirectory } from '../hosts/host.js';

const READ_EVERY_BYTE = `
  export function read(bytes: usize): i32 {
    let a = i32x4.splat(0), b = a;
    for (let at: usize = 0; at < bytes; at += 64) {
      a = v128.xor(a, v128.xor(v128.load(at), v128.load(at, 16)));
      b = v128.xor(b, v128.xor(v128.load(at, 32), v128.load(at, 48)));
    }
    return i32x4.bitmask(v128.xor(a, b));
  }`;

const FLAGS = ['-O3', '--runtime', 'stub', '--importMemory', '--enable', 'simd'];

/** Compiles the contender that only reads the positions. */
export function readOnly(): Promise<Contender> {
  return inScratchDirectory(async (cwd) => {
    const asc = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
    await writeFile(join(cwd, 'read.ts'), READ_EVERY_BYTE);
    await promisify(execFile)(process.execPath, [asc, 'read.ts', '-o', 'read.wasm', ...FLAGS], { cwd });
    return { library: 'read only', wasm: [...(await readFile(join(cwd, 'read.wasm')))] };
  });
}
