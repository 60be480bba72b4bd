/** The page's script: a stage over Web Workers, for Node to drive. */
import type { Reply } from '../harness/runner.js';
import { Stage, type Channel } from '../harness/stage.js';

async function openWorker(): Promise<Channel> {
  const worker = new Worker('/web-worker.js', { type: 'module' });
  const nextReply = (): Promise<Reply> =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(`A worker failed: ${message}`));
    });
  await nextReply();
  return {
    ask(request) {
      worker.postMessage(request);
      return nextReply();
    },
    close: () => worker.terminate(),
  };
}

Object.assign(globalThis, { stage: new Stage(openWorker) });
