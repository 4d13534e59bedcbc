import type { Agent } from '../types.ts';
import { noteReminder } from '../wording.ts';
import { allowsNotes, nudgeCommand } from './install-rule.ts';

/** The rule is how a person asks for notes, and it gives the command a spelling that needs no PATH. */
export const welcome: Agent['welcome'] = ({ origin }, { paths, remind }) => {
  if (!remind || !allowsNotes({ HOME: paths.home, CODEX_HOME: origin.profile }, paths)) return undefined;
  // The rule matches neither a compound command nor the usual way to quote an apostrophe.
  const additionalContext = `${noteReminder(nudgeCommand(paths))} Run it alone, with no apostrophes.`;
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } });
};
