/** Stepping down on platforms that really lack a feature: nothing here is mocked. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { answeredBy, copyApp, importByPath, reportFromNode, reportFromPage } from './reports.js';
import type { Report, Request } from './reports.js';
import { serve, useChromium } from './site.js';

type Platform = (request: Request) => Promise<Report>;

// V8 needs SSE 4.1 for WebAssembly SIMD. On other processors it has no switch for it.
const NO_SIMD = '--no-enable-sse4-1';
const NO_WEBASSEMBLY = '--jitless';

function node(flag: string): Platform {
  return (request) => reportFromNode(request, [flag]);
}

function chromium({ flag = '', policy = '', entry = 'main.js' }): Platform {
  const browser = useChromium(flag ? [`--js-flags=${flag}`] : []);
  return async (request) => {
    const site = await serve(importByPath(copyApp(entry)), {
      headers: { 'Content-Security-Policy': policy },
    });
    onTestFinished(site.close);
    return reportFromPage(browser(), site, request);
  };
}

function stepsDown(platform: Platform, backend: string, reason: RegExp) {
  const expected = { ...answeredBy(backend), fallbackReason: expect.stringMatching(reason) };

  test(`takes ${backend} and says why`, async () => {
    expect(await platform({})).toEqual(expected);
  });

  test('does not ask for a hosted file that it could not run', async () => {
    expect(await platform({ wasm: { simd: './absent.wasm' } })).toEqual(expected);
  });

  test('refuses simd by name, with the reason', async () => {
    expect(await platform({ backend: 'simd' })).toEqual({ error: expect.stringMatching(reason) });
  });
}

describe.runIf(process.arch === 'x64')('without SIMD', () => {
  const reason = /SIMD/;
  describe('Node', () => stepsDown(node(NO_SIMD), 'scalar', reason));
  describe('Chromium', () => stepsDown(chromium({ flag: NO_SIMD }), 'scalar', reason));
});

describe('without WebAssembly', () => {
  const reason = /WebAssembly/;
  describe('Node', () => stepsDown(node(NO_WEBASSEMBLY), 'js', reason));
  describe('Chromium', () => stepsDown(chromium({ flag: NO_WEBASSEMBLY }), 'js', reason));
});

describe('under a strict content security policy', () => {
  const [policy, reason] = ["default-src 'self'", /content security policy/i];
  describe('a page', () => stepsDown(chromium({ policy }), 'js', reason));
  describe('a worker', () => stepsDown(chromium({ policy, entry: 'threaded.js' }), 'js', reason));
});

describe("under a policy that adds only 'wasm-unsafe-eval'", () => {
  const platform = chromium({ policy: "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'" });

  test('stays on simd', async () => {
    expect(await platform({})).toEqual(answeredBy('simd'));
  });
});
