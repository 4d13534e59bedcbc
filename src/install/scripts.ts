// The two shell scripts that setup installs. While the recorded Node exists, they start no process besides it.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the shell expands these
import type { Paths } from '../system/paths.ts';
import { shellQuote } from '../system/shell-quote.ts';
import type { Installation } from './types.ts';

/** Makes the launcher print its program, the recorded Node and the Node that it would use, a line each. */
export const LOCATE_FLAG = '--locate';

/** Where Node is usually put. Unquoted parts are globs. */
const USER_NODES = [
  '"${NVM_DIR:-$HOME/.nvm}"/versions/node/*/bin/node',
  '"$HOME"/.config/nvm/versions/node/*/bin/node',
  '"${FNM_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/fnm}"/node-versions/*/installation/bin/node',
  '"$HOME"/.fnm/node-versions/*/installation/bin/node',
  '"$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin/node',
  '"${VOLTA_HOME:-$HOME/.volta}"/tools/image/node/*/bin/node',
  '"${ASDF_DATA_DIR:-$HOME/.asdf}"/installs/nodejs/*/bin/node',
  '"${MISE_DATA_DIR:-${XDG_DATA_HOME:-$HOME/.local/share}/mise}"/installs/node/*/bin/node',
  '"${NODENV_ROOT:-$HOME/.nodenv}"/versions/*/bin/node',
  '"${N_PREFIX:-$HOME/n}"/bin/node',
  '"$HOME"/.nix-profile/bin/node',
  '"$HOME"/.local/bin/node',
];
export const SYSTEM_NODES = [
  '/opt/homebrew/bin/node',
  '/opt/homebrew/opt/node@*/bin/node',
  '/usr/local/bin/node',
  '/usr/local/opt/node@*/bin/node',
  '/home/linuxbrew/.linuxbrew/bin/node',
  '/opt/local/bin/node',
  '/run/current-system/sw/bin/node',
  '/snap/bin/node',
  '/usr/bin/node',
];

/** In syntax that any Node can run, since its purpose is to pass over an old one. */
const VERSION_TEST = 'var v=process.versions.node.split(".");process.exit(v[0]*1000+ +v[1]<20019?1:0)';

const FAST_START_FLAGS = [
  // Reseeding its hash tables is a large part of Node's start. The price is a predictable seed, which matters to a
  // server, but not to a process that reads one payload from the person's own client and exits.
  '--no-rehash-snapshot',
  // A hook ends before machine code, or better bytecode, would repay its making.
  '--no-turbofan --no-sparkplug --no-ignition-reo --regexp-tier-up-ticks=100 --no-regexp-peephole-optimization',
  // These prepare for a long run: a copy of V8's own code near the heap, and a table of the scripts that it has compiled.
  '--no-short-builtin-calls --no-compilation-cache',
  // The snapshot is part of Node's own program, so its checksum finds nothing that running it would not.
  '--no-verify-snapshot-checksum',
  // With 2 MB it seldom collects garbage, and has no work for V8's threads.
  '--min-semi-space-size=2 --v8-pool-size=1',
].join(' \\\n  ');
/** How a Node that does not know a flag exits, before it has read anything. */
const BAD_OPTION_EXIT_CODE = 9;

/** The agent that `nudge run` starts gets them back, and the daemon trusts those certificates. */
export const KEEP_FOR_AGENT =
  'export NUDGE_KEPT_NODE_OPTIONS="$NODE_OPTIONS" NUDGE_KEPT_NODE_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"\n';

function preamble(node: string, program: string): string {
  return `#!/bin/sh
# Written by \`nudge setup\`, which replaces any edits.
${KEEP_FOR_AGENT}program=${shellQuote(program)}
recorded=${shellQuote(node)}
${FIND_NODE}`;
}

/** Defines `find_node`, which sets `$node` and prefers `$recorded`. The plugin's scripts share it. */
export const FIND_NODE = `# Both are meant for the project at hand: one can break our start, and the other slows it.
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS

find_node() {
  node=$recorded
  [ -x "$node" ] && return
  for node in "$(command -v node)" \\
    ${[...USER_NODES, ...SYSTEM_NODES].join(' \\\n    ')}
  do
    case $node in /*) ;; *) continue ;; esac
    [ -x "$node" ] && "$node" -e '${VERSION_TEST}' </dev/null >/dev/null 2>&1 && return
  done
  node=
  return 1
}
`;

/** Runs `$program` with `$node` and the script's arguments, and ends the script. The plugin's hook shares it. */
export const START_HOOK = `# Not exec: however the hook ends, even by a signal, the agent must see success.
# The hook uses no cryptography, so Node is spared reading OpenSSL's settings.
OPENSSL_CONF=/dev/null "$node" ${FAST_START_FLAGS} "$program" "$@"
[ $? = ${BAD_OPTION_EXIT_CODE} ] && "$node" "$program" "$@"
exit 0
`;

export function hookScript(paths: Paths, { node, dist }: Installation): string {
  return `${preamble(node, `${dist}/hook.cjs`)}
exec 2>/dev/null
if [ "$1" = ${LOCATE_FLAG} ]; then
  find_node
  printf '%s\\n' "$program" "$recorded" "$node"
  exit 0
fi
export NUDGE_CONFIG_DIR=${shellQuote(paths.config)} NUDGE_STATE_DIR=${shellQuote(paths.state)} NUDGE_CALLER=$PPID
# The payload is read all the same, so that the client never writes to a closed pipe.
[ -f "$program" ] && find_node || { cat >/dev/null; exit 0; }
${START_HOOK}`;
}

/** Unlike a hook, a command has someone to tell when it cannot run. */
export function commandScript({ node, dist }: Installation): string {
  return `${preamble(node, `${dist}/cli.js`)}
if [ ! -f "$program" ]; then
  printf 'nudge: %s is gone. Install voice-nudge again, then run its setup.\\n' "$program" >&2
  exit 127
fi
if ! find_node; then
  printf 'nudge: %s is gone, and no other Node 20.19 or later was found. Install one.\\n' "$recorded" >&2
  exit 127
fi
exec "$node" "$program" "$@"
`;
}
