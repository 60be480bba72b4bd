/* global self */
import { load } from 'nearfield';
import { probe } from './probe.js';

self.onmessage = async ({ data }) => self.postMessage(await probe(load, data));
