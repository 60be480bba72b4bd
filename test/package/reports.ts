/** Runs app/probe.js in Node or in a page, and returns its report. */
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright';
import { inject, onTestFinished } from 'vitest';
import { openWebKit } from '../../scripts/webkit.js';
import { run } from './commands.js';
import { writePage, type Site } from './site.js';

/** `load`'s options, and the form in which to pass the files at the `wasm` URLs. */
export interface Request {
  backend?: string;
  wasm?: { simd?: string; scalar?: string };
  form?: string;
  threads?: number;
}

export interface Report {
  backend?: string;
  fallbackReason?: string;
  error?: string;
}

/** The report of a backend that was loaded and gave the right answer. */
export function answeredBy(backend: string) {
  return { backend, ids: [50, 49, 51], distances: [0, 5, 5] };
}

/** A copy of the installed app for one test to change, whose page runs `entry`. */
export function copyApp(entry = 'main.js'): string {
  const folder = mkdtempSync(join(inject('scratch'), 'app-'));
  cpSync(inject('app'), folder, { recursive: true });
  writePage(folder, `./${entry}`);
  return folder;
}

const IMPORTERS = ['main.js', 'worker.js', 'sharing.js', 'sharing-worker.js', 'levels.js', 'hills.js'];

/** With no bundler and no import map, a browser needs the package's path in place of its name. */
export function importByPath(folder: string): string {
  for (const file of IMPORTERS.map((name) => join(folder, name))) {
    const code = readFileSync(file, 'utf8');
    writeFileSync(file, code.replace("'nearfield'", "'./node_modules/nearfield/dist/index.js'"));
  }
  return folder;
}

export async function reportFromNode(request: Request = {}, flags: string[] = []): Promise<Report> {
  return JSON.parse(await run(inject('app'), process.execPath, ...flags, 'node.js', JSON.stringify(request)));
}

export async function reportFromPage(browser: Browser, site: Site, request: Request = {}): Promise<Report> {
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  try {
    await page.goto(`${site.url}?${new URLSearchParams({ request: JSON.stringify(request) })}`);
    return JSON.parse(await page.locator('output').innerText());
  } catch (cause) {
    throw new Error(['The page gave no report.', ...problems].join('\n'), { cause });
  } finally {
    await page.close();
  }
}

/** Starts a browser for each report, which is quick, so that a page that hangs spoils no other test. */
export async function reportFromWebKit(site: Site, request: Request = {}): Promise<Report> {
  // As Safari would decide.
  const { headers } = await fetch(site.url, { method: 'HEAD' });
  const tab = await openWebKit({ sharedMemory: headers.has('Cross-Origin-Embedder-Policy') });
  onTestFinished(tab.close);
  await tab.goto(`${site.url}?${new URLSearchParams({ request: JSON.stringify(request) })}`);
  const output = `new Promise((resolve) => setInterval(() => {
    const output = document.querySelector('output');
    if (output) resolve(output.textContent);
  }, 50))`;
  return JSON.parse(await tab.evaluate(output));
}
