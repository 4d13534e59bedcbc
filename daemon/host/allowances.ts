import { createHash } from 'node:crypto';
import type { Allowance } from '../../src/core/answers.ts';

const MOST_CALLS = 1000;

/** A command may hold a secret, and a patch may be large. */
const hashOf = (text: string) => createHash('sha256').update(text).digest('base64');

/** The calls that each session may make unasked. They are in no file, so an agent cannot write itself one. */
export class Allowances {
  readonly #bySession = new Map<string, { terms: string; calls: string[] }>();

  /** Other terms end the session's allowances for good, even if the earlier terms come back. */
  covers(session: string, { call, terms }: Allowance): boolean {
    if (this.#bySession.get(session)?.terms !== hashOf(terms)) this.forget(session);
    return this.#bySession.get(session)?.calls.includes(hashOf(call)) === true;
  }

  add(session: string, allowance: Allowance): void {
    if (this.covers(session, allowance)) return;
    const earlier = this.#bySession.get(session)?.calls.slice(1 - MOST_CALLS) ?? [];
    this.#bySession.set(session, { terms: hashOf(allowance.terms), calls: [...earlier, hashOf(allowance.call)] });
  }

  forget(session: string): void {
    this.#bySession.delete(session);
  }
}
