/** The script of a contender's worker in a browser. */
import { serve, type Request } from '../harness/runner.js';

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await serve(data));
postMessage('ready');
