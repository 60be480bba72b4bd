import { load } from 'nearfield';
import { request, show } from './page.js';
import { probe } from './probe.js';

probe(load, request).then(show);
