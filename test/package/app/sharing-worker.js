/* global self */
import { load } from 'nearfield';
import { compareThreads } from './crowd.js';

self.onmessage = async ({ data }) => self.postMessage(await compareThreads(load, data));
