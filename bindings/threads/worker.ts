// The script that a worker runs. The build bundles it into a string, so that no bundler has to find it.

import type { Program } from '../kernel.js';
import type { Assignment } from './board.js';
import { Helper } from './helper.js';

type Port = Pick<MessagePort, 'onmessage' | 'onmessageerror' | 'postMessage'>;

/** Only a build with assertions calls it. */
function abort(): never {
  throw new Error('an assertion failed');
}

function createHelper([module, bytes]: Program): Helper {
  return new Helper((pages, imports) => {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const env = { memory, abort, ...imports };
    const { exports } = new WebAssembly.Instance(bytes ? new WebAssembly.Module(bytes) : module, { env });
    return { exports: exports as never, buffer: memory.buffer };
  });
}

/** The first message is the kernel, which is answered once it runs. Each later one is a board. */
export function listen(port: Port): void {
  let helper: Helper | undefined;
  port.onmessageerror = () => {
    throw new Error('a message could not be read');
  };
  port.onmessage = ({ data }: MessageEvent<Program | Assignment>) => {
    if (!helper) {
      helper = createHelper(data as Program);
      return port.postMessage('ready');
    }
    helper.assign(data as Assignment);
    helper.serve();
  };
}
