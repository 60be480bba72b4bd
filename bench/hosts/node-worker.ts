/** The script of a contender's thread in Node. */
import { parentPort } from 'node:worker_threads';
import { serve, type Request } from '../harness/runner.js';

parentPort!.on('message', async (request: Request) => parentPort!.postMessage(await serve(request)));
parentPort!.postMessage('ready');
