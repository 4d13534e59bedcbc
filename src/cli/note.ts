import { buffer as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { receiptOf } from '../agents/note-receipt.ts';
import { MAX_NOTE_LENGTH, oneLine } from '../core/line.ts';
import { isSessionId, type Session } from '../core/session.ts';
import { writeLog } from '../store/log.ts';
import { apply } from '../store/store.ts';
import { isUtf8Text } from '../system/files.ts';
import { findPaths } from '../system/paths.ts';
import { explainRefusal, findAgentShell, isRefusal } from './agent-shell.ts';
import { usageError } from './cli-error.ts';

export function register(program: Command): void {
  program
    .command('note')
    .description("word this turn's nudge yourself, from an agent's shell")
    .argument('[text...]', 'what the person should hear; standard input without it')
    .option('--session <id>', 'the session, where the environment does not name one')
    // A note may begin with a dash.
    .allowUnknownOption()
    .helpOption('--help')
    .action(note);
}

async function note(words: string[], options: { session?: string }): Promise<void> {
  const { env, stdin } = process;
  const paths = findPaths(env);
  const shell = await findAgentShell(env, paths);
  const id = options.session ?? shell?.session;
  if (id === undefined) throw usageError("this is no agent's shell. Name the session with --session ID.");
  if (!isSessionId(id)) throw usageError(`"${id}" cannot be a session id.`);

  const bytes = words.length > 0 || stdin.isTTY ? Buffer.from(words.join(' ')) : await readAll(stdin);
  if (!isUtf8Text(bytes)) throw usageError('the note is not UTF-8 text.');
  const given = bytes.toString();
  const text = oneLine(given);
  if (!text) throw usageError("the note is empty. Try: nudge note 'Which database should I use?'");
  if (given.trim().length > MAX_NOTE_LENGTH) throw usageError(`a note is ${MAX_NOTE_LENGTH} characters at most.`);
  if (options.session === undefined && !shell?.isAttended) {
    console.log('No one attends this run, so the note was not kept.');
    return;
  }
  let session: Session | undefined;
  try {
    session = apply(paths, id, { type: 'noted', text }).session;
  } catch (error) {
    if (!isRefusal(error) || id !== shell?.session) throw explainRefusal(error, paths, shell);
    // On standard error, the receipt also gets past a pipe or `>/dev/null`.
    console.error(receiptOf(id, { text, at: Date.now() }));
    console.log('Noted.');
    return;
  }
  writeLog(paths, { session: id, event: 'note', outcome: 'note staged', text });
  const isStray = options.session !== undefined && !session?.origin;
  console.log(
    isStray ? `No session has the whole id ${id}, so this is a nudge of its own. \`nudge clear\` drops it.` : 'Noted.',
  );
}
