import { load } from 'nearfield';
import { compareThreads } from './crowd.js';
import { request, show } from './page.js';

compareThreads(load, request).then(show);
