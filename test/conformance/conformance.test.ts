import { everyBuild } from '../support/backends.js';
import { conformance } from './suite.js';

conformance(everyBuild);
