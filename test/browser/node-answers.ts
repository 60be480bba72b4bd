/** Runs in Node before the browsers start, and hands them its answers. */
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    nodeDigest: number;
  }
}

export default async function answerInNode(project: TestProject) {
  // Imported only now, after the build.
  const [{ load }, { answersDigest }] = await Promise.all([
    import('nearfield'),
    import('../conformance/suite.js'),
  ]);
  project.provide('nodeDigest', answersDigest(await load({ backend: 'simd' })));
}
