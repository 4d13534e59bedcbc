// What the panel reads from a session's transcript. A file that has not changed is not read again.
import { statSync } from 'node:fs';
import { findAgent } from '../../src/agents/index.ts';
import { findKit } from '../../src/agents/kits.ts';
import { readConversation, readProgress } from '../../src/agents/transcripts/conversation.ts';
import { readToolCall } from '../../src/agents/transcripts/tool-call.ts';
import type { ConversationView, ToolCall } from '../../src/core/conversation.ts';
import type { Progress } from '../../src/core/facts.ts';
import type { Session, Title } from '../../src/core/session.ts';
import { errorCode, errorMessage } from '../../src/system/files.ts';

function sourceOf({ origin }: Session) {
  const read = findKit(origin?.agent)?.conversation;
  const path = origin?.transcript;
  if (!read || !path) return undefined;
  const { ino, size, mtimeMs } = statSync(path);
  return { path, read, version: `${ino}-${size}-${mtimeMs}` };
}

const missing = (reason: string): ConversationView => ({ version: '', items: [], hasEarlier: false, missing: reason });

/** Undefined while it is still at `knownVersion`. */
export function conversationOf(session: Session, knownVersion?: string): ConversationView | undefined {
  try {
    const source = sourceOf(session);
    if (!source) return missing('This session keeps no transcript.');
    if (source.version === knownVersion) return undefined;
    const conversation = readConversation(source.path, source.read);
    return conversation ? { ...conversation, version: source.version } : missing('Its transcript is not a file.');
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') return missing(`Its transcript cannot be read: ${errorMessage(error)}`);
    return missing(session.turn ? 'Its transcript is missing.' : 'It has no transcript yet.');
  }
}

/** `item` only picks among the calls that the transcript holds. Throws a sentence for the person. */
export function toolCallOf(session: Session, item: string): ToolCall {
  const call = unlessUnreadable(() => {
    const source = sourceOf(session);
    return source && readToolCall(source.path, source.read, item);
  });
  if (!call) throw new Error('This call can no longer be read from the transcript.');
  return call;
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export class Transcripts {
  readonly #known = new Map<string, { version: string; progress?: Progress }>();
  readonly #searchedForTitle = new Map<string, string>();

  /** The hooks look for a title only when there is something to say. Until then, one folder's sessions share a name. */
  firstTitleOf(session: Session): Title | undefined {
    const { id, origin, name } = session;
    if (name.title || !origin) return undefined;
    return unlessUnreadable(() => {
      const version = sourceOf(session)?.version;
      if (!version || version === this.#searchedForTitle.get(id)) return undefined;
      this.#searchedForTitle.set(id, version);
      return findAgent(origin.agent)?.readTitle(origin, id);
    });
  }

  /** Undefined where the transcript cannot be read. The hooks alone then tell the state. */
  progressOf(session: Session): Progress | undefined {
    return unlessUnreadable(() => {
      const source = sourceOf(session);
      if (!source) return undefined;
      const { path, read, version } = source;
      if (this.#known.get(session.id)?.version !== version)
        this.#known.set(session.id, { version, progress: readProgress(path, read) });
      return this.#known.get(session.id)?.progress;
    });
  }

  forget(id: string): void {
    this.#searchedForTitle.delete(id);
    this.#known.delete(id);
  }
}
