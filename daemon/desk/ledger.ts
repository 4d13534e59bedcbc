// The desk's record of its sendings, with an owner-only file for each.
import * as z from 'zod/mini';
import { listFolder, readJson, removeFile, replaceFile } from '../../src/system/files.ts';
import type { Context } from '../context.ts';

const entryShape = z.object({
  id: z.uuid(),
  session: z.string(),
  name: z.string(),
  at: z.number(),
  /** The person's words, until they are delivered or discarded. */
  text: z.optional(z.string()),
  /** Absent while it is under way. */
  outcome: z.optional(
    z.union([
      z.object({ is: z.literal('delivered') }),
      z.object({ is: z.enum(['not-sent', 'unconfirmed', 'queued']), reason: z.string() }),
    ]),
  ),
});

export type Entry = z.infer<typeof entryShape>;

/** Of the entries with words, and of those without. The oldest go first. */
const MOST_ENTRIES = 500;

export class Ledger {
  readonly #context: Pick<Context, 'paths' | 'attempt'>;
  #entries = new Map<string, Entry>();
  #withWords?: Entry[];

  constructor(context: Pick<Context, 'paths' | 'attempt'>) {
    this.#context = context;
  }

  load(): void {
    const { sendings } = this.#context.paths;
    const found = listFolder(sendings).flatMap((name) => {
      const { data } = entryShape.safeParse(readJson(`${sendings}/${name}`));
      return data?.id === name ? data : [];
    });
    this.#entries = new Map(found.sort((a, b) => a.at - b.at).map((entry) => [entry.id, entry]));
    this.#withWords = undefined;
  }

  get(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  /** Oldest first. */
  all(): Entry[] {
    return [...this.#entries.values()];
  }

  /** Oldest first. Each change of a session asks for these, and they are seldom more than a few. */
  withWords(): readonly Entry[] {
    this.#withWords ??= this.all().filter(({ text }) => text);
    return this.#withWords;
  }

  /** False when the disk has refused it. It then lasts as long as this daemon. */
  put(entry: Entry): boolean {
    const { paths, attempt } = this.#context;
    let isSaved = false;
    this.#entries.set(entry.id, entry);
    attempt('answer', () => {
      replaceFile(`${paths.sendings}/${entry.id}`, JSON.stringify(entry));
      isSaved = true;
      const alike = this.all().filter(({ text, outcome }) => outcome && !text === !entry.text);
      for (const { id } of alike.slice(0, -MOST_ENTRIES)) {
        this.#entries.delete(id);
        removeFile(`${paths.sendings}/${id}`);
      }
    });
    this.#withWords = undefined;
    return isSaved;
  }
}
