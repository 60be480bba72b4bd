import { load } from 'nearfield';
import { expect, inject, test } from 'vitest';
import { answersDigest, conformance } from '../conformance/suite.js';
import { spatials } from './backends.js';

test('simd is the default', async () => {
  const { backend, fallbackReason } = await load();
  expect({ backend, fallbackReason }).toEqual({ backend: 'simd', fallbackReason: undefined });
});

conformance(spatials);

test.each(Object.entries(spatials))("%s gives Node's answers bit for bit", (_, spatial) => {
  expect(answersDigest(spatial)).toBe(inject('nodeDigest'));
});
