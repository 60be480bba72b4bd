/** Browsers that cannot give threads, imitated by their globals. Each is told its own cause, and no other. */
import { expect, it } from 'vitest';
import { answersOf, createHost } from './host.js';

const CAUSES = {
  headers: /Cross-Origin-Opener-Policy/,
  https: /HTTPS/,
  browser: /this browser has no SharedArrayBuffer/,
  host: /no SharedArrayBuffer here/,
  policy: /worker-src blob:/,
  trustedTypes: /Trusted Types/,
  other: /too many workers/,
};

const NO_SHARING = { SharedArrayBuffer: undefined };

const throwing = (error: Error) => ({
  Worker: function () {
    throw error;
  },
});

it.each([
  ['not isolated', { ...NO_SHARING, crossOriginIsolated: false }, 'headers'],
  ['not secure', { ...NO_SHARING, crossOriginIsolated: false, isSecureContext: false }, 'https'],
  ['isolated, with no SharedArrayBuffer', NO_SHARING, 'browser'],
  ['unaware of isolation', { ...NO_SHARING, crossOriginIsolated: undefined }, 'host'],
  [
    'under a policy, in WebKit',
    throwing(new DOMException('The operation is insecure.', 'SecurityError')),
    'policy',
  ],
  ['under Trusted Types', { ...throwing(new TypeError('not trusted')), trustedTypes: {} }, 'trustedTypes'],
  [
    'refused a worker for another reason',
    { ...throwing(new RangeError('too many workers')), trustedTypes: {} },
    'other',
  ],
])('a page that is %s', async (_, differences, cause) => {
  const urls = new Set();
  const globals = {
    crossOriginIsolated: true,
    isSecureContext: true,
    navigator: { hardwareConcurrency: 4 },
    URL: { createObjectURL: (blob) => (urls.add(blob), blob), revokeObjectURL: (url) => urls.delete(url) },
    Worker: class {},
    Blob,
    setTimeout,
    clearTimeout,
    ...differences,
  };
  const spatial = await createHost({ globals }).load({ threads: 3 });
  expect(Object.keys(CAUSES).filter((it) => CAUSES[it].test(spatial.threadsFallbackReason))).toEqual([cause]);
  expect([spatial.threads, urls.size, ...answersOf(spatial)]).toEqual([1, 0, 1, 1]);
});
