// The rewriting of wasm2js's output must not change what it computes.
import { expect, it } from 'vitest';
import { dropConversions } from '../../scripts/build/rewrite-js.js';

const SOURCE = `
  $0 = $0 | 0;
  const Math_fround = Math.fround, Math_abs = Math.abs, assembly_same = (x) => x, assembly_isWhole = (x) => +(x === (x | 0));
  return [
    assembly_isWhole(($0 | 0) / (8 | 0) | 0) & 1,
    assembly_isWhole($0 + 2147483647 | 0) + 1,
    [assembly_isWhole][0]($0 + 2147483647 | 0) << 1,
    ($0 + 1 | 0) << 2,
    ($0 + 1 | 0) + 2 | 0,
    (assembly_same($0) | 0) < 5,
    Math_fround(Math_abs(Math_fround(0.1))),
  ];
`;

it('drops conversions, but not those of the last argument of a call', () => {
  const rewritten = dropConversions(SOURCE);
  expect(rewritten).toContain('($0 + 1) << 2');
  expect(rewritten).toContain('($0 + 1) + 2');
  expect(new Function('$0', rewritten)(3)).toEqual(new Function('$0', SOURCE)(3));
});
