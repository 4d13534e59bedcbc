import { ownWords } from '../config/language.ts';

export interface PushMessage {
  /** The session's id. */
  session: string;
  /** The short name that is spoken. */
  name: string;
  /** A title can tell as much as a question, so this goes only where `text` may. `caption` has both in one line. */
  whole?: { title: string; project: string; caption: string };
  /** The name of a remote session's link. */
  host?: string;
  /** Such as "Needs your input". */
  label: string;
  text: string;
  /** Absent where nothing waits. */
  waitingMs?: number;
  /** Of the line that says how long it has waited. English without it. */
  language?: string;
  ntfy?: NtfyParts;
}

/** What only ntfy can show or do. */
export interface NtfyParts {
  /** A later push with this id takes its place. */
  id: string;
  /** In place of the message's text. */
  text?: string;
  /** A press sends `token` to the topic for answers. */
  buttons?: { label: string; token: string }[];
  /** What a tap opens. */
  link?: string;
  /** It arrives with no sound or vibration. */
  isQuiet?: boolean;
}

/** ntfy turns a message of over 4,096 bytes into an attachment, and phones' push services cap title and text together. */
const MAX_TEXT_BYTES = 3000;
const MAX_TITLE_BYTES = 250;
const MAX_CAPTION_BYTES = 600;

/** What every service is told. `question` and `whole` are absent when they must stay on this machine. */
export function wordMessage(message: PushMessage, includeText: boolean) {
  const { name, host, whole, label, text, waitingMs, language } = message;
  const shortName = host ? `[${host}] ${name}` : name;
  const question = (includeText && cutToBytes(text.trim(), MAX_TEXT_BYTES)) || undefined;
  const caption = (includeText && whole?.caption) || shortName;
  // A caption that is too long for the title opens the body instead.
  const fits = Buffer.byteLength(`${caption}: ${label}`) <= MAX_TITLE_BYTES;
  const overflow = !fits && caption !== shortName && cutToBytes(caption, MAX_CAPTION_BYTES);
  const heading = [fits ? caption : shortName, label].filter(Boolean).join(': ');
  return {
    title: cutToBytes(heading.replace(/\s+/g, ' '), MAX_TITLE_BYTES),
    whole: includeText ? whole : undefined,
    body: [overflow, question, waitingMs !== undefined && spellWait(waitingMs, language)].filter(Boolean).join('\n'),
    question,
  };
}

export type Wording = ReturnType<typeof wordMessage>;

function spellWait(ms: number, language?: string): string {
  const { waited } = ownWords({ language }).screen;
  const seconds = Math.max(0, Math.round(ms / 1000));
  return seconds < 60 ? waited.seconds(seconds) : waited.minutes(Math.floor(seconds / 60));
}

function cutToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  // encodeInto stops before a character that would not fit whole.
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength('…')));
  return `${text.slice(0, read)}…`;
}
