/**
 * Opens a page in a Firefox that nothing drives. Under Playwright, Firefox 153 often never returns from a `new Worker`
 * that is called in a worker, whatever its script.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';
import { launchOptions } from '../../scripts/browsers.js';
import type { Report, Request } from './reports.js';
import type { Site } from './site.js';

/** `start` serves the app with these routes as well, and the page posts its report to one. */
export async function reportFromUndrivenFirefox(
  start: (routes: Record<string, RequestListener>) => Promise<Site>,
  request: Request,
): Promise<Report> {
  let resolve: (report: string) => void;
  const report = new Promise<string>((it) => (resolve = it));
  const site = await start({
    '/report': (body, response) =>
      text(body)
        .then(resolve)
        .then(() => response.end()),
  });
  onTestFinished(site.close);

  const { executablePath, firefoxUserPrefs } = launchOptions('firefox');
  const profile = mkdtempSync(join(inject('scratch'), 'profile-'));
  const prefs = Object.entries(firefoxUserPrefs).map(
    (pref) => `user_pref(${JSON.stringify(pref).slice(1, -1)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), prefs.join(''));
  const url = `${site.url}?post&${new URLSearchParams({ request: JSON.stringify(request) })}`;
  const firefox = spawn(executablePath, ['--headless', '--no-remote', '--profile', profile, url], {
    stdio: 'ignore',
  });
  const exit = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exit;
  });
  return JSON.parse(await report);
}
