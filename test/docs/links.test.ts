import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anchorsOf, PAGES, relativeLinksOf, ROOT } from './manual.js';

function follow(page: string, link: string) {
  const [path, anchor] = decodeURI(link).split('#');
  return { file: path ? join(dirname(page), path) : page, anchor };
}

test.each(PAGES)('every relative link in %s resolves', (page) => {
  const broken = relativeLinksOf(page).filter((link) => {
    const { file, anchor } = follow(page, link);
    if (!existsSync(join(ROOT, file))) return true;
    return anchor && file.endsWith('.md') && !anchorsOf(file).includes(anchor);
  });
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const [readme, ...others] = PAGES;
  const linked = relativeLinksOf(readme).map((link) => follow(readme, link).file);
  expect(others.filter((page) => !linked.includes(join(page)))).toEqual([]);
});
