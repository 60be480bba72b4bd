/** The installed package works wherever a game is built, with no configuration. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { spread } from '../support/spread.js';
import { esbuildBuild } from './bundlers.js';
import { run } from './commands.js';
import { answeredBy, copyApp, reportFromNode, reportFromPage } from './reports.js';
import { SETUPS } from './setups.js';
import { serve, useChromium, type Site } from './site.js';

const BACKENDS = ['simd', 'scalar', 'js'];

describe('Node', () => {
  test('takes simd by default', async () => {
    expect(await reportFromNode()).toEqual(answeredBy('simd'));
  });

  test.each(BACKENDS)('runs %s', async (backend) => {
    expect(await reportFromNode({ backend })).toEqual(answeredBy(backend));
  });

  test.each(["require('nearfield')", "await import('nearfield')"])('gives CommonJS %s', async (library) => {
    const script = `(async () => console.log((await (${library}).load()).backend))()`;
    expect(await run(copyApp(), process.execPath, '--input-type=commonjs', '--eval', script)).toBe('simd\n');
  });
});

describe('Chromium', () => {
  const browser = useChromium();

  async function expectEveryBackend(site: Site) {
    onTestFinished(site.close);
    expect(await reportFromPage(browser(), site)).toEqual(answeredBy('simd'));
    for (const backend of BACKENDS) {
      expect(await reportFromPage(browser(), site, { backend })).toEqual(answeredBy(backend));
    }
  }

  describe.each([
    ['a page', 'main.js', 0],
    ['a worker', 'threaded.js', 1],
  ])('runs every backend in %s', (_, entry, turn) => {
    test.each(spread(Object.keys(SETUPS), turn, 2))('from %s', async (setup) => {
      await expectEveryBackend(await SETUPS[setup](copyApp(entry), entry));
    });
  });

  test('runs every backend from an esbuild IIFE, which has no import.meta', async () => {
    await expectEveryBackend(await serve(await esbuildBuild(copyApp(), 'main.js', {})));
  });
});
