/* global console, process */
import { load } from 'nearfield';
import { probe } from './probe.js';

console.log(await probe(load, JSON.parse(process.argv[2])));
