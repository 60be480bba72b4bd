// Instances made ahead of their use, for a thread that may not make one synchronously: a page's, in Chromium 114 and older.

import { instantiate as instantiateAsync } from '@assemblyscript/loader';
import type { Imports } from '../abi/exports.js';
import { type Instantiate, PAGE } from '../abi/kernel.js';
import { instanceOf } from '../abi/webassembly.js';

const SPARES = 4;

/** Enough for the kernel's own data. */
const FIRST_PAGES = 16;

/** Chromium throws a RangeError before it looks at the imports. Any engine that goes on misses them, with a TypeError. */
export function needsSpares(module: WebAssembly.Module): boolean {
  try {
    new WebAssembly.Instance(module);
    return false;
  } catch (error) {
    return (error as Error).name === 'RangeError';
  }
}

/** Returns a function that finishes the instance, and may succeed only once. */
async function makeSpare(module: WebAssembly.Module): Promise<Instantiate> {
  // No maximum, since an engine may reserve that much at once, and a phone has little address space.
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES });
  let owner: Imports;
  const imports: Imports = {
    deliver: (stream, count) => owner.deliver(stream, count),
    share: (parts, threads) => owner.share(parts, threads),
    loadSpill: (thread, at) => owner.loadSpill(thread, at),
    isBlocked: () => owner.isBlocked(),
  };
  const loaded = await instantiateAsync(module, { env: { memory, ...imports } });
  return (pages, given) => {
    // There is no view yet for this to detach.
    memory.grow(Math.max(pages - memory.buffer.byteLength / PAGE, 0));
    owner = given;
    return instanceOf(loaded, memory);
  };
}

/** `standIn` is the js kernel, for a memory that is wanted when no spare is ready. Its blocks and answers are the same. */
export async function instantiatingAhead(
  module: WebAssembly.Module,
  standIn: Instantiate,
): Promise<Instantiate> {
  // One more, for the memory that `load` takes.
  const spares = await Promise.all(Array.from({ length: SPARES + 1 }, () => makeSpare(module)));
  let pending = 0;

  async function addSpare(): Promise<void> {
    pending++;
    try {
      spares.push(await makeSpare(module));
    } catch {
      // The next memory that is wanted tries again.
    }
    pending--;
  }

  const instantiate: Instantiate = (pages, imports) => {
    // A page more: the size may allow for the other kernel's own data, which differs a little.
    const instance = (spares[0] ?? standIn)(pages + 1, imports);
    spares.shift();
    for (let missing = SPARES - spares.length - pending; missing > 0; missing--) addSpare();
    return instance;
  };
  instantiate.whyNoThreads =
    'this browser limits WebAssembly on its main thread, so some indexes may be on the js kernel, which threads cannot share: call load in a worker';
  return instantiate;
}
