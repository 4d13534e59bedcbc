import type { Answer } from '../../../src/core/answers.ts';
import type { InputFacts, View } from '../../../src/ui/tray/protocol.ts';
import type { Context } from '../../context.ts';
import { ANSWER_OF_KEY, type KeyFacts, type OnShow, refuseKeys, takesKeys } from './guards.ts';

type Send = (prompt: string, answer: Answer) => Promise<void>;

/** Enter and Esc from any application. Its times are `performance.now()`, which no change of the clock moves. */
export class Keys {
  readonly #context: Context;
  readonly #send: Send;
  readonly #findTerminalPids: () => Promise<number[]>;
  readonly #onChange: () => void;
  #facts: KeyFacts = {};
  #timer?: NodeJS.Timeout;

  constructor(context: Context, send: Send, findTerminalPids: () => Promise<number[]>, onChange: () => void) {
    this.#context = context;
    this.#send = send;
    this.#findTerminalPids = findTerminalPids;
    this.#onChange = onChange;
  }

  /** What the helper should do about keys, with this prompt on show. */
  follow(prompt: OnShow | undefined): View['keys'] {
    clearTimeout(this.#timer);
    if (!takesKeys(prompt)) {
      this.#facts = {};
      return 'off';
    }
    const isNew = prompt.id !== this.#facts.prompt?.id;
    this.#facts = { ...this.#facts, prompt };
    if (isNew) this.#context.attempt('keys', () => this.#learnTerminals(prompt.id));
    const now = performance.now();
    const refusal = refuseKeys(this.#facts, now);
    if (refusal?.until) this.#timer = setTimeout(this.#onChange, Math.ceil(refusal.until - now));
    return refusal ? 'watch' : 'take';
  }

  learn({ front, frontPid, typedAgoMs }: InputFacts): void {
    const typedAt = typedAgoMs === undefined ? undefined : performance.now() - typedAgoMs;
    if (this.#facts.prompt) this.#facts = { ...this.#facts, front, frontPid, typedAt };
  }

  /** The guards are checked afresh, since the helper may have taken the key just as one of them failed. */
  async press(key: 'enter' | 'escape', input: InputFacts, prompt: OnShow | undefined): Promise<void> {
    this.follow(prompt);
    this.learn(input);
    const refusal = refuseKeys(this.#facts, performance.now());
    if (refusal || !prompt) return this.#context.log('tray', `${key} decided nothing: ${refusal?.reason}`);
    await this.#send(prompt.id, ANSWER_OF_KEY[key]);
  }

  async #learnTerminals(promptId: string): Promise<void> {
    this.#facts.terminalPids = undefined;
    const terminalPids = await this.#findTerminalPids();
    if (this.#facts.prompt?.id !== promptId) return;
    this.#facts.terminalPids = terminalPids;
    this.#onChange();
  }
}
