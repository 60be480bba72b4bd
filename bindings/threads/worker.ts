// The script that a worker runs. The build bundles it into a string, so that no bundler has to find it.

import type { Greeting, Loan } from './board.js';
import { Helper } from './helper.js';

type Port = Pick<MessagePort, 'onmessage' | 'onmessageerror' | 'postMessage'>;

/** The first message is answered, so that the caller knows that the worker has started. */
export function listen(port: Port): void {
  let helper: Helper | undefined;
  port.onmessageerror = () => {
    throw new Error('a message could not be read');
  };
  port.onmessage = ({ data }: MessageEvent<Greeting | Loan>) => {
    if (helper) {
      helper.read(data as Loan);
      return helper.serve();
    }
    helper = new Helper(data as Greeting);
    port.postMessage('ready');
  };
}
