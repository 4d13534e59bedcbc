import { resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalized } from '../../src/system/real-path.ts';

test('normalized gives what resolve gives', () => {
  const paths = fc.string({ unit: fc.constantFrom('/', '/', '.', 'a', '\n'), maxLength: 9 });
  const agrees = fc.property(paths, (path) => void expect(normalized(path)).toBe(resolve(path)));
  fc.assert(agrees, { numRuns: 2000 });
});
