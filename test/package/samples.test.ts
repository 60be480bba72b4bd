/** Runs the manual's `ts browser` samples in Chromium, under Vite's dev server and from its build. */
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PAGES, samplesOf, unprinted } from '../docs/manual.js';
import { viteBuild } from './bundlers.js';
import { copyApp } from './reports.js';
import { serve, serveWithVite, useChromium, writePage } from './site.js';

const browser = useChromium();

const cases = PAGES.flatMap((page) => {
  const siblings = samplesOf(page).filter((sample) => sample.browser);
  // A sample that another names, such as a worker, runs when that one does.
  const entries = siblings.filter(
    ({ file }) => !siblings.some(({ code }) => code.includes(`./${basename(file)}`)),
  );
  return entries.map((sample) => [sample.place, sample, siblings] as const);
});

describe.each(cases)('%s', (_, sample, siblings) => {
  test.each([
    ['Vite dev', serveWithVite],
    ['Vite build', async (app: string) => serve(await viteBuild(app))],
  ])('runs and prints what it says from %s', async (_, start) => {
    const app = copyApp();
    for (const { file, code } of siblings) writeFileSync(join(app, basename(file)), code);
    writeFileSync(
      join(app, 'run.js'),
      `await import('./${basename(sample.file)}'); console.log('finished');`,
    );
    writePage(app, './run.js');
    const site = await start(app);
    onTestFinished(site.close);

    const page = await browser().newPage();
    onTestFinished(() => page.close());
    const output: string[] = [];
    const errors: Error[] = [];
    page.on('console', (message) => output.push(message.text()));
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(site.url);

    const progress = () => ({
      errors,
      finished: output.includes('finished'),
      missing: unprinted(sample, output),
    });
    await expect.poll(progress, { timeout: 30_000 }).toEqual({ errors: [], finished: true, missing: [] });
  });
});
