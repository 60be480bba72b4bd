// The real bindings with helpers that take turns on this thread, so that a seed decides who runs which part, and when.
import { Stream } from '../../assembly/protocol.js';
import { Kernel } from '../../bindings/abi/kernel.js';
import { Prefixes } from '../../bindings/abi/prefixes.js';
import { instantiating } from '../../bindings/abi/webassembly.js';
import { instancesOf, moduleOf, spatialOver } from './kernels.js';
import { Random, range, times } from './random.js';

/** Each thread runs its own parts in order, as real ones do, but any may be far ahead of the others. */
export function withHelpers(build: string, helpers: number, seed = 1) {
  const random = new Random(seed);
  const kernels = new WeakMap<Kernel, Kernel[]>();
  let helped = 0;

  function kernelOf(caller: Kernel, thread: number) {
    const another = () =>
      new Kernel(
        instantiating(moduleOf(build), undefined, () => caller.memory),
        0,
      );
    if (!kernels.has(caller)) kernels.set(caller, [caller, ...times(helpers, another)]);
    const kernel = kernels.get(caller)[thread];
    const context = caller.exports.contextOfThread(caller.context, thread);
    if (kernel.context !== context) kernel.useContext(context);
    return kernel;
  }

  function share(caller: Kernel, parts: number, threads: number) {
    const { receiver } = caller;
    const owners = times(parts, () => random.pick(range(threads)));
    const posts = times(parts, () => []);
    try {
      for (const thread of random.shuffled(range(threads))) {
        const kernel = kernelOf(caller, thread);
        kernel.blockers = caller.blockers && kernelOf(caller.blockers, thread);
        kernel.blockersAddress = caller.blockersAddress;
        for (const part of range(parts).filter((it) => owners[it] === thread)) {
          kernel.receiver = {
            receive: (stream: Stream, words, count) =>
              posts[part].push([stream, new Prefixes(words.whole.slice(0, count)), count, thread]),
          };
          kernel.exports.runPart(kernel.context, part);
          helped += +(thread > 0);
        }
      }
    } finally {
      caller.receiver = receiver;
    }
    for (const post of posts.flat()) receiver?.receive(...post);
    return threads;
  }

  const team = { contexts: helpers + 1, share };
  return {
    ...spatialOver(Object.assign(instancesOf(build), { team })),
    /** How many parts the helpers have run. */
    helped: () => helped,
  };
}
