// Finds input on which work grows faster than length, such as a regular expression that backtracks.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { madeOf } from './inputs.ts';

const FACTOR = 8;
/** Linear work takes 8× as long, and quadratic work 64×. */
const LIMIT = 28;
/** Below this, a ratio shows the timer and the collector, not the algorithm. */
const FLOOR_MS = 1;
const CONFIRMATIONS = 4;
/** The short one stays within what a reader with a window still reads. */
const LENGTHS = [360, 4000];

export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function cost(work) {
  const start = cpuMs();
  work();
  return cpuMs() - start;
}

/** `read` gets a start, a unit many times over, and an end, all made of `pieces`. */
export function growsLinearly(pieces, read, lengths = LENGTHS) {
  const [edge, unit] = [madeOf(pieces, { maxLength: 3 }), madeOf(pieces, { minLength: 1, maxLength: 3 })];
  return fc.property(edge, unit, edge, fc.constantFrom(...lengths), (start, middle, end, chars) => {
    // An odd number of quotes is refused at once, so both lengths get an even one.
    const text = (times) => start + middle.repeat(times * 2 * Math.ceil(chars / middle.length / 2)) + end;
    let [small, large] = [Infinity, Infinity];
    for (let round = 0; round < CONFIRMATIONS; round++) {
      small = Math.min(
        small,
        cost(() => read(text(1))),
      );
      large = Math.min(
        large,
        cost(() => read(text(FACTOR))),
      );
      if (large < LIMIT * Math.max(small, FLOOR_MS)) return;
    }
    assert.fail(`${FACTOR}× the text took ${large.toFixed(0)} ms against ${small.toFixed(1)} ms`);
  });
}
