// The script that a worker runs. The build bundles it into a string, so that no bundler has to find it.

import type { Program } from '../abi/kernel.js';
import { instantiating } from '../abi/webassembly.js';
import type { Assignment } from './board.js';
import { Helper } from './helper.js';

type Port = Pick<MessagePort, 'onmessage' | 'onmessageerror' | 'postMessage'>;

/** The first message is the kernel, which is answered once it runs. Each later one is a board. */
export function listen(port: Port): void {
  let helper: Helper | undefined;
  port.onmessageerror = () => {
    throw new Error('a message could not be read');
  };
  port.onmessage = ({ data }: MessageEvent<Program | Assignment>) => {
    if (!helper) {
      helper = new Helper(instantiating(...(data as Program)));
      return port.postMessage('ready');
    }
    helper.assign(data as Assignment);
    helper.serve();
  };
}
