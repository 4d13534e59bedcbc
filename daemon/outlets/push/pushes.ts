// What has been pushed, in an owner-only file, so that the next daemon can clear it and knows its buttons.
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { answerShape } from '../../../src/core/shapes.ts';
import { readJson, replaceFile } from '../../../src/system/files.ts';
import type { Context } from '../../context.ts';
import type { Board } from '../../desk/outlet.ts';
import type { ButtonSet } from './button-set.ts';

const pushShape = () =>
  z.object({
    /** ntfy's sequence id. */
    id: z.uuid(),
    session: z.string(),
    about: z.string(),
    /** The session's spoken name and link, for a press that comes after its end. */
    name: z.string(),
    host: z.optional(z.string()),
    /** The digest of the topic's address. */
    topic: z.string(),
    at: z.number(),
    isSent: z.optional(z.boolean()),
    /** The prompt that its newest buttons are for. */
    prompt: z.optional(z.string()),
    /** The newest last. Each goes once its press has been told of. */
    buttons: z.array(
      z.object({
        /** The digest of its token, so that this file answers nothing. */
        digest: z.string(),
        prompt: z.string(),
        label: z.string(),
        answer: answerShape,
        /** The id of the sending that its press began. */
        sending: z.optional(z.uuid()),
      }),
    ),
    /** When its news was over. */
    endedAt: z.optional(z.number()),
    isCleared: z.optional(z.boolean()),
  });

export type Push = z.infer<ReturnType<typeof pushShape>>;
export type Button = Push['buttons'][number];

/** Enough for every reminder's buttons, which stay on a phone that cannot replace a push. */
const MOST_BUTTONS = 63;

export const digestOf = (text: string) => createHash('sha256').update(text).digest('base64url');

/** Whether its session is behind a link that is not up. */
export const isCutOff = ({ host }: Push, { links }: Board) =>
  links.some(({ name, state }) => name === host && state !== 'up');

const keyOf = (session: string, about: string) => JSON.stringify([session, about]);

export class Pushes {
  readonly #context: Context;
  readonly #open = new Map<string, Push>();
  readonly #all: Set<Push>;

  constructor(context: Context) {
    this.#context = context;
    this.#all = new Set(z.array(pushShape()).safeParse(readJson(context.paths.pushesFile)).data);
    for (const push of this.#all) if (!push.endedAt) this.#open.set(keyOf(push.session, push.about), push);
  }

  all(): Push[] {
    return [...this.#all];
  }

  /** The push of news that is not over. */
  of(session: string, about: string): Push | undefined {
    return this.#open.get(keyOf(session, about));
  }

  add(what: Pick<Push, 'session' | 'about' | 'name' | 'host' | 'topic'>): Push {
    const push = { ...what, id: randomUUID(), at: Date.now(), buttons: [] };
    this.#all.add(push);
    this.#open.set(keyOf(push.session, push.about), push);
    return push;
  }

  /** Gives each of the set's buttons a new token. */
  arm(push: Push, { prompt, buttons }: ButtonSet): { label: string; token: string }[] {
    const armed = buttons.map((button) => ({ ...button, token: randomBytes(16).toString('base64url') }));
    const kept = armed.map(({ token, ...button }) => ({ ...button, prompt, digest: digestOf(token) }));
    push.buttons = [...push.buttons, ...kept].slice(-MOST_BUTTONS);
    return armed;
  }

  find(token: string): { push: Push; button: Button } | undefined {
    const wanted = digestOf(token);
    for (const push of this.#all) {
      const button = push.buttons.find(({ digest }) => digest === wanted);
      if (button) return { push, button };
    }
    return undefined;
  }

  end(push: Push): void {
    if (this.of(push.session, push.about) === push) this.#open.delete(keyOf(push.session, push.about));
    push.endedAt ??= Date.now();
  }

  forget(push: Push): void {
    this.end(push);
    this.#all.delete(push);
  }

  /** If the disk refuses, what is known lasts as long as this daemon. */
  save(): void {
    const { paths, attempt } = this.#context;
    attempt('push', () => replaceFile(paths.pushesFile, JSON.stringify(this.all())));
  }
}
