// Compiles the targets of asconfig.json that the command line names, into build/. It is plain JavaScript because
// importing the compiler through tsx takes several seconds.

import { Buffer } from 'node:buffer';
import { appendFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import process from 'node:process';
import { setFlagsFromString } from 'node:v8';
import { nameRelease } from './release.js';

const targets = process.argv.slice(2);

// No other step waits for the tests' builds, so they can use the core that idles while the js backend is made.
if (!targets.includes('simd') && !targets.includes('scalar')) setPriority(constants.priority.PRIORITY_LOW);

// Binaryen is WebAssembly, most of which runs too briefly to repay V8's optimising it.
setFlagsFromString('--wasm-tiering-budget=50000000');
const { default: asc } = await import('assemblyscript/asc');

/**
 * Both texts are short enough for one-byte lengths.
 * @type {(name: string, text: string) => Uint8Array}
 */
function customSection(name, text) {
  return Uint8Array.of(0, 1 + name.length + text.length, name.length, ...Buffer.from(name + text));
}

for (const target of targets) {
  const file = `build/${target}.wasm`;
  // The compiler would keep the last target's lanes.
  delete asc.libraryFiles.lanes;
  const { error } = await asc.main(['--target', target, '--outFile', file], { stderr: process.stderr });
  if (error) process.exit(1);
  // `load` reads this to refuse a file of another release or flavor.
  appendFileSync(file, customSection('nearfield', `${nameRelease()} ${target.split('-').at(-1)}`));
}
