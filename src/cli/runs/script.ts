// The script that a run's pane starts with. Going by a file keeps the environment out of every process's arguments,
// and the agent's arguments away from tmux, which would parse them and limits their length.
import type { Env } from '../../system/paths.ts';
import { shellQuote } from '../../system/shell-quote.ts';

/** tmux sets these for the pane. */
const PANE_VARIABLES = ['TMUX', 'TMUX_PANE', 'TERM', 'TERM_PROGRAM', 'TERM_PROGRAM_VERSION'];
/** True only of the caller's own terminal and shell. */
const CALLER_VARIABLES = ['COLUMNS', 'LINES', 'TERMCAP', 'PWD', '_'];
const SCROLLBACK_LINES = 1000;

interface Start {
  command: string[];
  folder: string;
  env: Env;
  tmux: string;
  endingFile: string;
}

export function paneScript({ command, folder, env, tmux, endingFile }: Start): string {
  const exports = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || !isPassedOn(name) ? [] : `command export ${name}=${shellQuote(value)} 2>/dev/null`,
  );
  const kept = PANE_VARIABLES.map((name) => `\${${name}+"${name}=$${name}"}`);
  return [
    // It starts again without the server's environment, which may be days old.
    `[ "$1" = cleared ] || exec /usr/bin/env -i ${kept.join(' ')} /bin/sh "$0" cleared`,
    // `command` keeps a name that the shell holds read-only from ending it.
    ...exports,
    'command -p rm -f -- "$0"',
    // Ctrl-C is the agent's to act on.
    'trap : INT QUIT',
    // After Ctrl-Z there is no prompt to type `fg` at. It recurses, since bash leaves a loop when a job stops.
    'set -m',
    'resume() {',
    '  [ "$1" -gt 128 ] || return "$1"',
    '  case $(kill -l "$1" 2>/dev/null) in *TSTP | *STOP) fg >/dev/null; resume $? ;; *) return "$1" ;; esac',
    '}',
    `cd ${shellQuote(folder)} && ${command.map(shellQuote).join(' ')}`,
    'resume $?',
    'set -- $?',
    'umask 077',
    `{ echo "$1"; ${shellQuote(tmux)} -u capture-pane -p -J -S -${SCROLLBACK_LINES} -t "$TMUX_PANE"; } >${shellQuote(endingFile)}`,
    'exit "$1"',
    '',
  ].join('\n');
}

function isPassedOn(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name) && !PANE_VARIABLES.includes(name) && !CALLER_VARIABLES.includes(name);
}
