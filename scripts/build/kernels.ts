import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFile, copyFile, mkdir, readFile, readdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';

import { pack } from '../../bindings/packing.js';

const GENERATED = 'bindings/generated';

/** V8 stops optimising a JavaScript function some way past this, and the backend then runs many times slower. */
const LARGEST_FUNCTION = 40_000;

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
  const hash = createHash('sha256');
  const files = (await readdir('assembly', { recursive: true })).filter((file) => file.endsWith('.ts'));
  for (const file of files.map((it) => it.replaceAll('\\', '/')).sort()) {
    hash.update((await readFile(`assembly/${file}`, 'utf8')).replaceAll('\r', ''));
  }
  const { version } = JSON.parse(await readFile('package.json', 'utf8')) as { version: string };
  return `${version}+${hash.digest('hex').slice(0, 8)}`;
}

/** A custom section. Both texts are short enough for one-byte lengths. */
function section(name: string, text: string): Uint8Array {
  return Uint8Array.of(0, 1 + name.length + text.length, name.length, ...Buffer.from(name + text));
}

async function translateToJs(): Promise<void> {
  const code = await runTool(
    'binaryen/bin/wasm2js',
    'build/scalar.wasm',
    '-O3',
    '--enable-bulk-memory',
    '--emscripten',
  );
  const largest = Math.max(...code.split(/^ function /m).map((body) => body.length));
  if (largest > LARGEST_FUNCTION) throw new Error(`a generated function has ${largest} bytes: inline less`);
  await writeFile(`${GENERATED}/js.js`, `${code}\nexport default instantiate;\n`);
  await writeFile(`${GENERATED}/js.d.ts`, 'export default function instantiate(imports: object): object;\n');
}

async function buildFlavor(flavor: string, release: string): Promise<void> {
  for (const target of [flavor, `checked-${flavor}`]) {
    await runTool('assemblyscript/bin/asc.js', '--target', target);
    await appendFile(`build/${target}.wasm`, section('nearfield', `${release} ${flavor}`));
  }
  const { text, alphabet } = pack(await readFile(`build/${flavor}.wasm`));
  const source = `export const ALPHABET = ${JSON.stringify(alphabet)};\nexport default ${JSON.stringify(text)} as string;\n`;
  await writeFile(`${GENERATED}/${flavor}.ts`, source);
  await copyFile(`build/${flavor}.wasm`, `dist/${flavor}.wasm`);
}

export async function buildKernels(): Promise<void> {
  const release = await nameRelease();
  await Promise.all([GENERATED, 'dist'].map((folder) => mkdir(folder, { recursive: true })));
  await writeFile(`${GENERATED}/release.ts`, `export const RELEASE: string = '${release}';\n`);
  await Promise.all([buildFlavor('simd', release), buildFlavor('scalar', release).then(translateToJs)]);
}
