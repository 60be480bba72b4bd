/** The page's script: runs in Web Workers the trials that Node sends. */
import type { Reply } from '../harness/runner.js';
import { runTrial, type Channel } from '../harness/stage.js';
import type { Trial } from '../harness/task.js';

async function openWorker(other: boolean): Promise<Channel> {
  const worker = new Worker(`/${other ? 'other' : 'own'}/web-worker.js`, { type: 'module' });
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

Object.assign(globalThis, { runTrial: (trial: Trial) => runTrial(trial, openWorker) });
