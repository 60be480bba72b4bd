/** Reads the manual: its pages, and their code samples, links and anchors. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Slugger from 'github-slugger';
import { marked, type MarkedToken } from 'marked';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

/** A `ts` block. Each is a complete program. */
export interface Sample {
  /** The page and line, for test titles. */
  place: string;
  /** Where to write it: one folder a page, under the name in a first line such as `// worker.ts`, if any. */
  file: string;
  code: string;
  /** Fenced as `ts browser`: it needs a page and a bundler. */
  browser: boolean;
  /** The lines that its `// → text` comments say it prints. */
  prints: string[];
}

function read(page: string) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const tokens: MarkedToken[] = [];
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token as MarkedToken));
  return { text, tokens };
}

export function samplesOf(page: string): Sample[] {
  const { text, tokens } = read(page);
  const blocks = tokens
    .filter((token) => token.type === 'code')
    .filter(({ lang }) => /^ts\b/.test(lang ?? ''));
  const fenceLines = text
    .split('\n')
    .flatMap((line, i) => (/^[\s>]*(`{3,}|~{3,})ts\b/.test(line) ? [i + 1] : []));
  return blocks.map(({ text: code, lang }, i) => ({
    place: `${page}:${fenceLines[i]}`,
    file: join(basename(page, '.md'), code.match(/^\/\/ (\S+\.ts)\n/)?.[1] ?? `line-${fenceLines[i]}.ts`),
    code,
    browser: lang === 'ts browser',
    prints: [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line),
  }));
}

/** The lines a sample should print that are not in `output`, or not in the promised order. */
export function unprinted({ prints }: Sample, output: string[]): string[] {
  let next = 0;
  return prints.filter((line) => {
    const found = output.indexOf(line, next);
    if (found >= 0) next = found + 1;
    return found < 0;
  });
}

/** The targets of a page's links and images, in Markdown or HTML, that stay inside the repository. */
export function relativeLinksOf(page: string): string[] {
  const targets = read(page).tokens.flatMap((token) => {
    if (token.type === 'link' || token.type === 'image') return [token.href];
    if (token.type === 'html')
      return [...token.text.matchAll(/(?:href|src|srcset)="(.*?)"/g)].map(([, it]) => it);
    return [];
  });
  return targets.filter((target) => !URL.canParse(target));
}

/** The anchors that GitHub gives a page's headings. */
export function anchorsOf(page: string): string[] {
  const slugger = new Slugger();
  return read(page).tokens.flatMap((token) => (token.type === 'heading' ? [slugger.slug(token.text)] : []));
}
