// The dungeon, from Vite's dev server, in Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/browsers.js';

it('the dungeon is played and restarted without an error', async () => {
  const cacheDir = mkdtempSync(join(tmpdir(), 'nearfield-dungeon-'));
  onTestFinished(() => rmSync(cacheDir, { recursive: true }));
  const server = await createServer({
    root: fileURLToPath(new URL('../../examples/dungeon', import.meta.url)),
    cacheDir,
    server: { host: '127.0.0.1', port: 0, watch: null },
    logLevel: 'error',
  });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await launchBrowser('chromium');
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const status = () => expect.poll(() => page.locator('#status').textContent(), { timeout: 90_000 });

  await page.goto(server.resolvedUrls.local[0]);
  await status().toContain('Gems 0 of 6');
  await page.locator('canvas').click();
  await page.keyboard.press('Space');
  // The first gem is straight to the right of the start.
  await page.keyboard.down('d');
  await status().toContain('Gems 1 of 6');
  await page.keyboard.up('d');
  await page.keyboard.press('r');
  await status().toContain('Gems 0 of 6');
  expect(problems).toEqual([]);
});
