/** Runs in Node before the browsers start, and hands them its answers. */
import { load } from 'nearfield';
import type { TestProject } from 'vitest/node';
import { answersDigest } from '../conformance/suite.js';

declare module 'vitest' {
  interface ProvidedContext {
    nodeDigest: number;
  }
}

export default async function answerInNode(project: TestProject) {
  project.provide('nodeDigest', answersDigest(await load({ backend: 'simd' })));
}
