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

function webHost(): Host {
  return {
    cores: navigator.hardwareConcurrency || 1,
    start(onReady, onEnd) {
      const url = URL.createObjectURL(
        new Blob([`${WORKER_SCRIPT}helper.listen(self)`], { type: 'text/javascript' }),
      );
      const worker = new Worker(url, { name: 'nearfield' });
      worker.onmessage = () => {
        URL.revokeObjectURL(url);
        onReady();
      };
      worker.onerror = (event) => {
        event.preventDefault();
        URL.revokeObjectURL(url);
        onEnd(event.message || 'a content security policy needs worker-src blob:');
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

/** Or the reason why this place has none. */
export async function findHost(): Promise<Host | string> {
  const isWeb = typeof Worker === 'function' && 'crossOriginIsolated' in globalThis;
  if (typeof SharedArrayBuffer === 'undefined')
    return 'there is no SharedArrayBuffer: a page must be cross-origin isolated, by the headers Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy';
  if (isWeb) return webHost();
  return globalThis.process?.versions?.node ? nodeHost() : 'there are no workers here';
}
