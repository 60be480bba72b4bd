// Using a WebAssembly memory again from the start, arrays and all, by detaching every view of it.

import { type Imports, type Instantiate, Kernel } from '../abi/kernel.js';

/** A kernel, and where the backend can, a function that ends all its views and gives another over the same pages. */
export function renewableKernel(instantiate: Instantiate, pages: number): [Kernel, (() => Kernel)?] {
  let current: Imports;
  const instance = instantiate(pages, {
    deliver: (words, headWords) => current.deliver(words, headWords),
    savePage: (place) => current.savePage(place),
    loadPage: (place) => current.loadPage(place),
    loadProbes: (firstId, endId) => current.loadProbes(firstId, endId),
  });
  const kernelOver = (buffer: ArrayBuffer): Kernel =>
    new Kernel((_, imports) => {
      current = imports;
      return { ...instance, buffer };
    }, pages);
  const { detach } = instance;
  return [kernelOver(instance.buffer), detach && (() => kernelOver(detach()))];
}
