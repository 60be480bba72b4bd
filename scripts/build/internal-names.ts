// Finding the property names that only the bindings use. A game's minifier cannot know that, so the build shortens them.

import { readFile, readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import ts from 'typescript';

async function readAll(folder: string, pattern: RegExp): Promise<string[]> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => pattern.test(name)).sort();
  return Promise.all(names.map((name) => readFile(`${folder}/${name}`, 'utf8')));
}

/** The members of the classes and interfaces in some TypeScript, and the strings in its types, which may be keys too. */
function membersIn(source: string): string[] {
  const names: string[] = [];
  const visit = (node: ts.Node): void => {
    const isMember = ts.isClassElement(node) || ts.isTypeElement(node);
    if (isMember && node.name && ts.isIdentifier(node.name)) names.push(node.name.text);
    if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal)) names.push(node.literal.text);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest));
  return names;
}

/** Matches the bindings' members, except any that the public types, the language, the kernel or a host also name. */
export async function internalNames(publicTypes: string): Promise<RegExp> {
  const libraries = dirname(createRequire(import.meta.url).resolve('typescript'));
  const declarations = [
    ...(await readAll(publicTypes, /\.d\.ts$/)),
    ...(await readAll(libraries, /^lib\.es.*\.d\.ts$/)),
  ];
  const kernel = await readFile('build/simd.wasm');
  const module = await WebAssembly.compile(kernel);
  const taken = new Set([
    ...declarations.flatMap(membersIn),
    ...[...WebAssembly.Module.exports(module), ...WebAssembly.Module.imports(module)].map(({ name }) => name),
    ...((await readFile('bindings/generated/loader.js', 'utf8')).match(/\w+/g) ?? []),
  ]);
  const own = (await readAll('bindings', /^[\w-]+\.ts$/)).flatMap(membersIn);
  return new RegExp(`^(${own.filter((name) => /^[a-z]\w*$/.test(name) && !taken.has(name)).join('|')})$`);
}
