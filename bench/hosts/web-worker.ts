import { serve, type Request } from '../harness/runner.js';

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await serve(data));
postMessage('ready');
