// Compiles the targets of asconfig.json that the command line names, into build/. It is plain JavaScript because
// importing the compiler through tsx takes several seconds.

import { appendFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { nameRelease } from './release.js';

/**
 * Both texts are short enough for one-byte lengths.
 * @type {(name: string, text: string) => Uint8Array}
 */
function customSection(name, text) {
  return Uint8Array.of(0, 1 + name.length + text.length, name.length, ...Buffer.from(name + text));
}

for (const target of process.argv.slice(2)) {
  const file = `build/${target}.wasm`;
  // The compiler would keep the last target's lanes.
  delete asc.libraryFiles.lanes;
  const { error } = await asc.main(['--target', target, '--outFile', file], { stderr: process.stderr });
  if (error) process.exit(1);
  // `load` reads this to refuse a file of another release or flavor.
  appendFileSync(file, customSection('nearfield', `${nameRelease()} ${target.split('-').at(-1)}`));
}
