// A fixed sequence of the walk's steps. After each, our list has to agree with the client's screen.
import { expect } from 'vitest';
import { openWalker, parseMoves } from '../../walk/walker.ts';
import { listenTo } from './installed.ts';

export async function walked(driver, onFinished) {
  const walker = await openWalker(driver, onFinished);
  return {
    ...listenTo(walker.home),
    /** Resolves with the kinds of wait that are left. */
    async take(moves) {
      let waits = [];
      for (const move of parseMoves(moves)) {
        expect(walker.fits(move.name), `${move.name} fits`).toBe(true);
        waits = await walker.take(move);
      }
      return waits.map(({ kind }) => kind).sort();
    },
  };
}
