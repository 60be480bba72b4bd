/** Finds the system's browsers, and launches Chromium and Firefox headless through Playwright. */
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox, type Browser, type LaunchOptions } from 'playwright';

export const BROWSERS = ['chromium', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

type Program = BrowserName | 'webkit' | 'xvfb';

/** A browser with one page, whatever drives it. */
export interface Tab {
  version: string;
  goto(url: string): Promise<unknown>;
  /** The value of an expression in the page, awaited if it is a promise. */
  evaluate<T>(expression: string): Promise<T>;
  close(): Promise<void>;
}

const WHERE: Record<Program, { setting: string; commands: string[]; debian: string }> = {
  chromium: {
    setting: 'CHROMIUM_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    debian: 'chromium',
  },
  firefox: { setting: 'FIREFOX_PATH', commands: ['firefox-esr', 'firefox'], debian: 'firefox-esr' },
  webkit: { setting: 'WEBKIT_DRIVER_PATH', commands: ['WebKitWebDriver'], debian: 'webkit2gtk-driver' },
  xvfb: { setting: 'XVFB_PATH', commands: ['Xvfb'], debian: 'xvfb' },
};

// Both browsers call home as they start, which slows tests and disturbs timings.
const OFFLINE: Record<BrowserName, LaunchOptions> = {
  chromium: {
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  },
  firefox: {
    // Playwright drives a stock Firefox, rather than its own patched one, only on this channel.
    channel: 'moz-firefox',
    firefoxUserPrefs: {
      'app.normandy.enabled': false,
      'app.update.enabled': false,
      'browser.region.update.enabled': false,
      'browser.safebrowsing.malware.enabled': false,
      'browser.safebrowsing.phishing.enabled': false,
      'datareporting.policy.dataSubmissionEnabled': false,
      'dom.push.connection.enabled': false,
      'extensions.update.enabled': false,
      'media.gmp-manager.updateEnabled': false,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'network.dns.disablePrefetch': true,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'toolkit.telemetry.enabled': false,
    },
  },
};

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The program's executable: its setting, such as `CHROMIUM_PATH`, if set, else the first found on `PATH`. */
export function findProgram(name: Program): string {
  const { setting, commands, debian } = WHERE[name];
  const chosen = process.env[setting];
  if (chosen) {
    if (isExecutable(chosen)) return chosen;
    throw new Error(`${setting} is ${chosen}, which is not an executable file`);
  }
  const directories = (process.env.PATH ?? '').split(delimiter);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const found = commands.flatMap((it) => directories.map((dir) => join(dir, it + suffix))).find(isExecutable);
  if (found) return found;
  throw new Error(
    `No ${commands.join(' or ')} is on PATH: install it (on Debian, the package ${debian}), or set ${setting}`,
  );
}

/** Playwright's launch options, for tools that start the browser themselves. `args` are added to ours. */
export function launchOptions(name: BrowserName, args: string[] = []): LaunchOptions {
  const options = OFFLINE[name];
  return { ...options, executablePath: findProgram(name), args: [...(options.args ?? []), ...args] };
}

export function launchBrowser(name: BrowserName, args: string[] = []): Promise<Browser> {
  return { chromium, firefox }[name].launch(launchOptions(name, args));
}
