/**
 * Drives the system's WebKitGTK, which has Safari's engine, over WebDriver. Playwright drives only its own build of
 * WebKit.
 */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { createServer, type AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, type Tab } from './browsers.js';

const START_TIMEOUT_MS = 60_000;

/** The driver takes a port of 0, but does not say which it was given. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Not `fetch`, which gives up after five minutes: a benchmark's trial can take longer. */
async function send<T>(method: string, url: string, body?: object): Promise<T> {
  const sent = request(url, { method, agent: false }).end(body && JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const { value } = (await json(response)) as { value: T & { error: string; message: string } };
  if (response.statusCode !== 200) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

/** Programs that end together, and whose complaints explain a failure to start. */
class Programs {
  log = '';
  private readonly running = new Set<ChildProcess>();
  private ended?: string;

  start(path: string, args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    const child = spawn(path, args, { env: { ...process.env, ...env } });
    const end = (): void => {
      this.running.delete(child);
      this.ended ??= path;
    };
    this.running.add(child.on('exit', end).on('error', end));
    child.stdout.resume();
    child.stderr.on('data', (text) => (this.log += text));
    return child;
  }

  async waitUntil(isReady: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await isReady())) {
      if (this.ended) throw new Error(`${this.ended} ended`);
      if (Date.now() > deadline) throw new Error('timed out');
      await sleep(20);
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running].map((child) => child.kill() && once(child, 'exit')));
  }
}

/** Safari gives shared memory to isolated pages. WebKitGTK gives it to all or none, as `sharedMemory` says. */
export async function openWebKit({ sharedMemory = true } = {}): Promise<Tab> {
  const [driver, xvfb] = [findProgram('webkit'), findProgram('xvfb')];
  const programs = new Programs();
  try {
    // The browser has no headless mode. Unlike xvfb-run, this picks a display without a race, and can be killed.
    let display = '';
    programs
      .start(xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-noreset'])
      .stdout!.on('data', (text) => (display += text));
    await programs.waitUntil(() => display.endsWith('\n'));

    const port = await freePort();
    const base = `http://127.0.0.1:${port}`;
    programs.start(driver, ['--host=127.0.0.1', `--port=${port}`], {
      DISPLAY: `:${display.trim()}`,
      GDK_BACKEND: 'x11',
      // There is no GPU, and emulating one is slow to start.
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
      JSC_useSharedArrayBuffer: sharedMemory ? '1' : '0',
    });
    await programs.waitUntil(() => send('GET', `${base}/status`).then(Boolean, () => false));

    const { sessionId, capabilities } = await send<{
      sessionId: string;
      capabilities: { browserVersion: string };
    }>('POST', `${base}/session`, { capabilities: { alwaysMatch: { timeouts: { script: 2 ** 31 - 1 } } } });
    const session = `${base}/session/${sessionId}`;
    return {
      version: capabilities.browserVersion,
      goto: (url) => send('POST', `${session}/url`, { url }),
      async evaluate(expression) {
        // As text, since WebDriver would turn a member that is `undefined` into `null`.
        const script = `return Promise.resolve(${expression}).then((value) => JSON.stringify({ value }));`;
        return JSON.parse(await send('POST', `${session}/execute/sync`, { script, args: [] })).value;
      },
      // The browser ends with its display, even if its page hangs.
      close: () => programs.stop(),
    };
  } catch (cause) {
    await programs.stop();
    throw new Error(`WebKit did not start: ${(cause as Error).message}\n${programs.log}`, { cause });
  }
}
