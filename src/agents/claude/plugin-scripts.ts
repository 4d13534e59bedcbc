// The plugin's two shell scripts. No setup has run for them, so they work out what the launcher is told.
import { FIND_NODE, KEEP_FOR_AGENT, LOCATE_FLAG, START_HOOK } from '../../install/scripts.ts';
import { pathsFor } from '../../system/paths.ts';

/** As shell words, to go in double quotes. */
const PATHS = pathsFor('$HOME', { config: '$NUDGE_CONFIG_DIR', state: '$NUDGE_STATE_DIR' });

/** The choice that `findPaths` makes. Without `-r`, `read` undoes JSON's escapes of a quote and a backslash. */
const FIND_FOLDERS = `if [ -z "$NUDGE_CONFIG_DIR" ] || [ -z "$NUDGE_STATE_DIR" ]; then
  case $XDG_CONFIG_HOME in /*) config=$XDG_CONFIG_HOME/nudge ;; *) config=$HOME/.config/nudge ;; esac
  case $XDG_STATE_HOME in /*) state=$XDG_STATE_HOME/nudge ;; *) state=$HOME/.local/state/nudge ;; esac
  [ -f "${PATHS.foldersFile}" ] && while IFS='"' read _ key _ value _; do
    case $key:$value in config:/*) config=$value ;; state:/*) state=$value ;; esac
  done <"${PATHS.foldersFile}"
  export NUDGE_CONFIG_DIR="$config" NUDGE_STATE_DIR="$state"
fi`;

/**
 * Reads JSON that has lost its apostrophes, split at its double quotes and joined again at the escaped ones. A capitalised
 * key that opens a list is an event, and a command belongs to the last one before it.
 */
const FIND_ENTRY = String.raw`BEGIN { RS = "\""; line = ENVIRON["line"] }
    sub(/\\$/, "") { held = held $0; next }
    { text = " " held $0; held = "" }
    text ~ /^[ \t\r\n]*:[ \t\r\n]*\[/ && previous ~ /^[A-Z][A-Za-z]*$/ { event = previous }
    event == ENVIRON["event"] && (index(text, "~" line) || index(text, "$HOME" line) || index(text, "{HOME}" line) ||
      index(text, ENVIRON["start"] line)) { found = 1 }
    { previous = $0 }
    END { exit !found }`;

/** Its argument is the event, so that it can stand down without reading the payload. */
export function pluginHookScript(agent: string, patternEvent: string): string {
  return `#!/bin/sh
exec 2>/dev/null
program=\${0%/*/*}/hook.cjs
record=\${CLAUDE_PLUGIN_DATA:+$CLAUDE_PLUGIN_DATA/node}
recorded=
[ -f "$record" ] && IFS= read -r recorded <"$record"
${KEEP_FOR_AGENT}${FIND_NODE}
# Whether this profile's settings run the launcher for the event, and the launcher still has its package.
setup_handles() {
  [ -x "${PATHS.launcher}" ] || return
  # Any other character may be escaped or encoded in the file, so then the end of the path has to do.
  case $HOME in *[!A-Za-z0-9/._\\ -]*) start= ;; *) start=" $HOME" ;; esac
  # The file may be UTF-16.
  LC_ALL=C tr -d '\\000\\047' <"\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json" |
    LC_ALL=C event=$1 start=$start line='${PATHS.launcher.replace('$HOME', '')} ${agent}' awk '${FIND_ENTRY}' || return
  located=$("${PATHS.launcher}" ${LOCATE_FLAG} </dev/null)
  [ -f "\${located%%
*}" ]
}

# The payload is read all the same, so that the client never writes to a closed pipe.
stand_down() {
  cat >/dev/null
  exit 0
}

if [ "$1" = ${LOCATE_FLAG} ]; then
  find_node
  printf '%s\\n' "$node"
  exit 0
fi
${FIND_FOLDERS}
[ "$1" = '${patternEvent}' ] && [ ! -e "${PATHS.patterns}" ] && stand_down
setup_handles "$1" && stand_down
[ -f "$program" ] && find_node || stand_down
# The real binary, since a version manager's shim gives each folder its own Node.
[ -n "$record" ] && [ "$node" != "$recorded" ] && "$node" -p process.execPath </dev/null >"$record"
# Only removing setup leaves text in this file, and that stop was meant for setup's hooks.
for stop in "${PATHS.stoppedFile}" "${PATHS.state}"/machines/*/daemon-stopped; do [ -s "$stop" ] && rm -f "$stop"; done
export NUDGE_CALLER=$PPID
set -- ${agent}
${START_HOOK}`;
}

export function pluginCommandScript(): string {
  return `#!/bin/sh
${KEEP_FOR_AGENT}recorded=
${FIND_NODE}
if ! find_node; then
  echo 'nudge: no Node 20.19 or later was found. Install one.' >&2
  exit 127
fi
exec "$node" "\${0%/*}/../cli.js" "$@"
`;
}
