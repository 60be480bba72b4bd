/** Clocks for timing the parts of a frame that more threads cannot shorten. They watch the kernel's imports. */

/** `serial` stops while a job is open. `copying` runs only while a job's results are copied out, which one thread must do. */
export type JobClock = 'serial' | 'copying';

interface Imports {
  share(parts: number, threads: number): number;
  deliver(stream: number, count: number): void;
}

/** Holds for every kernel that this thread makes from now on. Their jobs are opened as usual, but no helper takes a part. */
export function installJobClock(clock: JobClock): () => number {
  let [inJobs, copying, isInJob] = [0, 0, false];

  function watch({ share, deliver }: Imports): Imports {
    return {
      share(parts, threads) {
        const start = performance.now();
        isInJob = true;
        share(parts, 1);
        isInJob = false;
        inJobs += performance.now() - start;
        return threads;
      },
      deliver(stream, count) {
        const start = performance.now();
        deliver(stream, count);
        if (isInJob) copying += performance.now() - start;
      },
    };
  }

  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
      const env = imports?.env as Partial<Imports> | undefined;
      super(module, env?.share ? { ...imports, env: { ...env, ...watch(env as Imports) } } : imports);
    }
  };
  return clock === 'serial' ? () => performance.now() - inJobs : () => copying;
}
