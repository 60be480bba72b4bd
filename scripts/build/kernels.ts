// Compiles the one kernel source into each backend, and into the builds with assertions.

import { execFile } from 'node:child_process';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { compress } from 'lzma1';

import { pack, unpack } from '../../bindings/packing.js';
import { rewriteJs } from './rewrite-js.js';
import { rewriteWasm, withoutExports } from './rewrite-wasm.js';
import { fingerprint, runIfStale } from './steps.js';

export const FLAVORS = ['simd', 'scalar'];

/** Those of asconfig.json, each named after its flavor, and `js`, which is translated from `scalar`. */
export const TARGETS = [...FLAVORS, 'js', 'checked-simd', 'checked-scalar', 'tiny-simd'];

/** What every step's result depends on, besides its source. */
export const RECIPE = ['scripts/build', 'asconfig.json', 'package.json', 'package-lock.json'];

const GENERATED = 'bindings/generated';

/** V8 stops optimising a JavaScript function some way past this, and the backend then runs many times slower. */
const LARGEST_FUNCTION = 40_000;

/** The js backend runs on one thread. */
const THREAD_EXPORTS = ['beginHelping', 'estimateWork', 'listRegions', 'postSums', 'takePosted'];

const resolve = createRequire(import.meta.url).resolve;

export async function runTool(script: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(process.execPath, [resolve(script), ...args], { maxBuffer: 2 ** 26 }))
      .stdout;
  } catch (error) {
    const { stdout, stderr } = error as { stdout: string; stderr: string };
    throw new Error(`${script} failed:\n${stdout}${stderr}`, { cause: error });
  }
}

/** The version, and a hash of the kernel's source: bindings and kernel must agree on more than a number. */
async function nameRelease(): Promise<string> {
  const { version } = JSON.parse(await readFile('package.json', 'utf8')) as { version: string };
  return `${version}+${(await fingerprint(['assembly'])).slice(0, 8)}`;
}

/** A custom section. Both texts are short enough for one-byte lengths. */
function section(name: string, text: string): Uint8Array {
  return Uint8Array.of(0, 1 + name.length + text.length, name.length, ...Buffer.from(name + text));
}

async function translateToJs(): Promise<void> {
  await writeFile('build/js.wasm', withoutExports(await readFile('build/scalar.wasm'), THREAD_EXPORTS));
  const code = await runTool(
    'binaryen/bin/wasm2js',
    'build/js.wasm',
    '-Oz',
    '--enable-bulk-memory',
    '--emscripten',
  );
  const largest = Math.max(...code.split(/^ function /m).map((body) => body.length));
  if (largest > LARGEST_FUNCTION) throw new Error(`a generated function has ${largest} bytes: inline less`);
  await writeFile(`${GENERATED}/js.js`, `${rewriteJs(code)}\nexport default instantiate;\n`);
  await writeFile(`${GENERATED}/js.d.ts`, 'export default function instantiate(imports: object): object;\n');
}

/** Safari 16.4's optimiser keeps only half of the vector that a `select` picks. */
async function refuseVectorSelect(file: string): Promise<void> {
  const text = await runTool('binaryen/bin/wasm-opt', file, '--all-features', '--print-full');
  const selectOf = (type: string): RegExp =>
    new RegExp(`^( *)\\(select\\n(\\1 .*\\n)*\\1\\) \\(; ${type} ;\\)`, 'm');
  if (!selectOf('i32').test(text)) throw new Error('wasm-opt no longer prints what this check looks for');
  const found = selectOf('v128').exec(text);
  if (found)
    throw new Error(`${file} selects between vectors: use a mask instead.\n${found[0].slice(0, 2000)}`);
}

async function embed(flavor: string): Promise<void> {
  const bytes = await readFile(`build/${flavor}.wasm`);
  const packed = pack(bytes, (part) => Buffer.from(compress(part, 9)).toString('base64'));
  if (!bytes.equals(unpack(packed))) throw new Error(`${flavor}.wasm does not unpack to what it was`);
  const source = `import type { Packed } from '../packing.js';\nexport default ${JSON.stringify(packed)} as Packed;\n`;
  await writeFile(`${GENERATED}/${flavor}.ts`, source);
}

function compile(target: string, release: string): Promise<void> {
  const file = `build/${target}.wasm`;
  const flavor = target.split('-').at(-1);
  const isShipped = target === flavor;
  return runIfStale({
    name: target,
    inputs: ['assembly', 'bindings/packing.ts', 'bindings/lzma.ts', ...RECIPE],
    outputs: isShipped ? [file, `${GENERATED}/${target}.ts`] : [file],
    async run() {
      await runTool('assemblyscript/bin/asc.js', '--target', target);
      if (isShipped) await writeFile(file, rewriteWasm(await readFile(file)));
      if (target === 'simd') await refuseVectorSelect(file);
      await appendFile(file, section('nearfield', `${release} ${flavor}`));
      if (isShipped) await embed(target);
    },
  });
}

export async function buildKernels(targets: readonly string[]): Promise<void> {
  const release = await nameRelease();
  await mkdir(GENERATED, { recursive: true });
  await writeFile(`${GENERATED}/release.ts`, `export const RELEASE: string = '${release}';\n`);

  const compiled = new Set(targets.map((target) => (target === 'js' ? 'scalar' : target)));
  await Promise.all(
    [...compiled].map(async (target) => {
      await compile(target, release);
      if (target !== 'scalar' || !targets.includes('js')) return;
      const outputs = [`${GENERATED}/js.js`, `${GENERATED}/js.d.ts`];
      await runIfStale({ name: 'js', inputs: ['build/scalar.wasm', ...RECIPE], outputs, run: translateToJs });
    }),
  );
}
