import { expect, test } from 'vitest';
import { shrink } from './shrink.ts';

test.for(['x', 'ax', 'amz', 'bcd'])('finds %s, the only letters that a failure needs', async (needed) => {
  const attempt = async (items) => ([...needed].every((letter) => items.includes(letter)) ? items : undefined);
  expect((await shrink([...'abcdefghijklmnopqrstuvwxyz'], attempt)).join('')).toBe(needed);
});

test('drops an item that was needed only by another that has gone', async () => {
  const attempt = async (items) =>
    items.includes('c') && (items.includes('a') || !items.includes('b')) ? items : undefined;
  expect(await shrink([...'abc'], attempt)).toEqual(['c']);
});
