// What Claude Code's screen shows to be waiting for the person. It knows nothing of the product's own reading.
import { markOf } from '../ours.ts';

const RULE = /^─{3,}/;
const RULE_BEFORE_DIALOG = /^\s*[─▔]{3,}/m;
const OPTIONS = /^\s*❯ (\d\. |Accept|Decline)|❯ Decline/m;
const KINDS = [
  ['form', /MCP server .* (requests|wants)|❯ (Accept|Decline)/],
  ['plan', /Would you like to proceed|Exit plan mode/],
  ['choice', /Type something/],
] as const;

/** The dialog that is up. `left` counts it and those in the queue behind it. `text` changes when another takes its place. */
export function dialogOn(screen: string) {
  if (!OPTIONS.test(screen)) return undefined;
  const text = screen.slice(screen.search(RULE_BEFORE_DIALOG));
  const [, index = 1, total = 1] = /\b(\d+) of (\d+)$/m.exec(text) ?? [];
  const kind = KINDS.find(([, sign]) => sign.test(text))?.[0] ?? 'permission';
  return { kind, left: Number(total) - Number(index) + 1, text: text.replace(/❯|\s|\d+s\b/g, '') };
}

/** The conversation, and the prompt box's text where there is a box. */
export function partsOf(screen: string) {
  const rows = screen.split('\n');
  const top = rows.findIndex((row) => RULE.test(row));
  const draft = /^[❯!]\s?(.*)/.exec(rows[top + 1] ?? '')?.[1];
  return { said: top < 0 ? rows : rows.slice(0, top), draft: top < 0 ? undefined : draft?.replace(/^Try ".*/, '') };
}

/**
 * The number of the question that stands: the last one, unless the person has written since, or its turn went on.
 * A prompt that the client has put back in the box, after Esc or a rewind, is the person's answer in the making.
 */
export function questionOn(screen: string): string | undefined {
  const { said, draft } = partsOf(screen);
  if (draft) return undefined;
  const lines = said.filter((row) => /^[●❯!∷›]|Stop hook reported/.test(row));
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index];
    // What a second terminal shows above its notice belongs to the first.
    if (/^(❯ [^/]|! )|is also open/.test(line)) return undefined;
    const wentOn = /^∷ Ran \d+ stop hook/.test(lines[index + 1] ?? '');
    if (/^● Which port .*\?$/.test(line) && !wentOn) return markOf(line);
  }
  return undefined;
}

/** Whether the client has put the earlier messages away, and nothing has been said since. */
export function showsOnlyCompaction(screen: string): boolean {
  const { said, draft } = partsOf(screen);
  return !draft && screen.includes('Earlier messages are saved') && !said.some((row) => /^(● |❯ [^/]|! )/.test(row));
}
