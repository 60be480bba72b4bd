/** The benchmark's two uses of tinybench: to time a function, and to sum up the figures of several such runs. */
import { Bench, type BenchOptions, type Fn, type FnOptions, type Statistics } from 'tinybench';

/** Runs `call` once, or as often as `options` ask, and returns its times in milliseconds. `hooks` are not timed. */
export function time(call: Fn, options: BenchOptions, hooks?: FnOptions): Statistics {
  const bench = new Bench({ iterations: 1, time: 0, warmup: false, throws: true, ...options });
  // Unless it is told, tinybench makes an extra call to find out whether the function is asynchronous.
  const [{ result }] = bench.add('call', call, { ...hooks, async: false }).runSync();
  if (result.state !== 'completed') throw new Error(`A timing ended as ${result.state}`);
  return result.latency;
}

/** tinybench takes figures that were measured elsewhere only as the durations that a function reports. */
export function summarize(values: number[]): Statistics {
  let next = 0;
  return time(() => ({ overriddenDuration: values[next++] }), { iterations: values.length });
}
