/* global URL, Worker */
import { ask } from './page.js';

ask(new Worker(new URL('./sharing-worker.js', import.meta.url), { type: 'module' }));
