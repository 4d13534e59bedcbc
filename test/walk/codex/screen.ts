// What Codex's screen shows to be waiting for the person. It knows nothing of the product's own reading.
import { markOf } from '../ours.ts';

const OPTIONS = /^\s*› \d\. /m;
const KINDS = [
  ['permission', /Would you like to (run|make)|Allow the \w+ MCP server/],
  ['plan', /Implement this plan\?/],
  ['choice', /Question \d\/\d/],
  ['form', /Field \d\/\d|Open this URL/],
] as const;
/** A prompt, a `!` command, a goal, or another tool's hook that has the turn go on. */
const GOES_ON = /^(› |• (You ran|Running|Goal active|Blocked by hook))/;

/** The dialog that is up. `text` changes when another takes its place. */
export function dialogOn(screen: string) {
  const [kind, sign] = (OPTIONS.test(screen) && KINDS.find(([, each]) => each.test(screen))) || [];
  return kind && { kind, text: screen.slice(screen.search(sign)).replace(/›|\s/g, '') };
}

/** A screen's first row is the terminal's title. */
export const isWorking = (screen: string) => /^.*(Working|Thinking|Waiting|Starting) \||esc to interrupt/.test(screen);

/** The conversation, and the prompt box's text where there is a box. */
export function partsOf(screen: string) {
  const rows = screen.split('\n');
  const box = rows.findLastIndex((row, index) => /^[›!]/.test(row) && rows[index - 1]?.startsWith('───'));
  const said = rows.slice(0, box < 0 ? undefined : box).filter((row) => !OPTIONS.test(row));
  return { said, draft: rows[box]?.replace(/^› ?(Ask Codex.*)?/, '') };
}

/** What the last turn ended on: a question, whether in its last message or asked on the way, or an error. */
export function endingOn(screen: string) {
  // A dialog hides the line that says so, and only a subagent's names a thread.
  if (isWorking(screen) || (dialogOn(screen) && !/^ +Thread: /m.test(screen))) return undefined;
  const { said } = partsOf(screen);
  const lines = said.slice(said.findLastIndex((row) => GOES_ON.test(row)) + 1);
  const last =
    lines.findLast((row) =>
      /^(• (Which|Job|I will|Proposed Plan)|\? Which|■ (\{"error|Conversation interrupted))/.test(row),
    ) ?? '';
  if (/^■.*refused/.test(last)) return { kind: 'failure', line: last };
  const asked = last.startsWith('• I will wait') ? lines.findLast((row) => row.startsWith('? Which')) : last;
  return /^. Which port/.test(asked ?? '') ? { kind: 'question', mark: markOf(asked) } : undefined;
}
