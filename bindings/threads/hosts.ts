// Starting a worker, on the web or in Node.

export interface Thread {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

export interface Host {
  cores: number;
  /** `onEnd` may be called at any time, and more than once. */
  start(onReady: () => void, onEnd: (cause: string) => void): Thread;
}

const NEEDS_POLICY = 'a content security policy needs worker-src blob:';

/** Most browsers report a policy later, by an error event, but WebKit throws a SecurityError. Trusted Types throws a TypeError. */
function explainRefusal({ name, message }: Error): string {
  if (name === 'SecurityError') return `${NEEDS_POLICY} (${message})`;
  if (name === 'TypeError' && 'trustedTypes' in globalThis)
    return `Trusted Types needs a default policy whose createScriptURL allows blob: URLs (${message})`;
  return message;
}

function startWorker(url: string): Worker {
  try {
    return new Worker(url, { name: 'nearfield' });
  } catch (cause) {
    URL.revokeObjectURL(url);
    throw new Error(explainRefusal(cause as Error), { cause });
  }
}

function webHost(): Host {
  return {
    cores: navigator.hardwareConcurrency || 1,
    start(onReady, onEnd) {
      const url = URL.createObjectURL(
        new Blob([`${WORKER_SCRIPT}helper.listen(self)`], { type: 'text/javascript' }),
      );
      const worker = startWorker(url);
      worker.onmessage = () => {
        URL.revokeObjectURL(url);
        onReady();
      };
      worker.onerror = (event) => {
        event.preventDefault();
        URL.revokeObjectURL(url);
        onEnd(event.message || NEEDS_POLICY);
      };
      return worker;
    },
  };
}

/** By a name that bundlers cannot follow. */
async function nodeModule<T>(name: string): Promise<T> {
  return (process.getBuiltinModule?.(name) as T) ?? import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

interface NodeThread extends Thread {
  on(event: string, listener: (detail: unknown) => void): NodeThread;
  unref(): void;
}

async function nodeHost(): Promise<Host> {
  const os = await nodeModule<{ availableParallelism?(): number; cpus(): unknown[] }>('os');
  const threads = await nodeModule<{ Worker: new (script: string, options: object) => NodeThread }>(
    'worker_threads',
  );
  return {
    cores: os.availableParallelism?.() ?? (os.cpus().length || 1),
    start(onReady, onEnd) {
      // The process's own flags, such as a loader or --input-type, are not for this script.
      const options = { eval: true, execArgv: [] };
      const worker = new threads.Worker(
        `${WORKER_SCRIPT}helper.listen(require('worker_threads').parentPort)`,
        options,
      );
      worker.on('error', (error) => onEnd(String(error))).on('exit', () => onEnd('it was ended'));
      return worker.on('message', () => {
        worker.unref();
        onReady();
      });
    },
  };
}

function explainNoSharedMemory(): string {
  // Both flags are missing outside the web.
  const { crossOriginIsolated, isSecureContext } = globalThis;
  if (crossOriginIsolated) return 'this browser has no SharedArrayBuffer, even with isolation';
  if (crossOriginIsolated === undefined) return 'there is no SharedArrayBuffer here';
  const means = isSecureContext
    ? 'by the headers Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy, in a browser that heeds them'
    : 'which needs HTTPS or localhost';
  return `there is no SharedArrayBuffer: a page must be cross-origin isolated, ${means}`;
}

/** Or the reason why this place has none. */
export async function findHost(): Promise<Host | string> {
  if (typeof SharedArrayBuffer === 'undefined') return explainNoSharedMemory();
  if (typeof Worker === 'function' && 'crossOriginIsolated' in globalThis) return webHost();
  return globalThis.process?.versions?.node ? nodeHost() : 'there are no workers here';
}
