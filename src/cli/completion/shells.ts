// Each shell's script knows no command: at every Tab it asks `nudge --complete SHELL`, and evaluates nothing that it gets.
import { quoteAfter, splitLine } from './bash-words.ts';

export interface Completion {
  value: string;
  description?: string;
}

export interface Shell {
  advice: string;
  script: string;
  /** From what the script passes: the words after `nudge`, up to and with the one that is being typed. */
  wordsOf(args: string[]): string[];
  lineOf(candidate: Completion, args: string[]): string;
}

/** The exit code that has the shell complete a file's name. */
export const WANTS_FILE = 3;

/** Bash passes the line up to the cursor, and its end that a candidate replaces. That may be less than a word. */
const bash: Shell = {
  advice: 'In ~/.bashrc:                   eval "$(nudge completion bash)"',
  script: `_nudge() {
  local found line
  COMPREPLY=()
  found=$(nudge --complete bash "\${COMP_LINE:0:$COMP_POINT}" "$2" 2>/dev/null)
  if [ $? -eq ${WANTS_FILE} ]; then
    compopt -o default 2>/dev/null
  elif [ -n "$found" ]; then
    while IFS= read -r line; do COMPREPLY[\${#COMPREPLY[@]}]=$line; done <<<"$found"
  fi
  return 0
}
# Bash 3.2 has no compopt, so there it offers files wherever nothing else fits.
if type compopt >/dev/null 2>&1; then complete -F _nudge nudge; else complete -o default -F _nudge nudge; fi
`,
  wordsOf: ([line = '']) => splitLine(line).words.slice(1),
  lineOf({ value }, [line = '', replaced = '']) {
    const { words, quote } = splitLine(line.slice(0, line.length - replaced.length));
    return quoteAfter(quote, value.slice(words.at(-1)?.length));
  },
};

const zsh: Shell = {
  advice: 'In ~/.zshrc, after compinit:    eval "$(nudge completion zsh)"',
  script: `#compdef nudge
_nudge() {
  local found
  local -a candidates
  found=$(nudge --complete zsh "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)
  if (( $? == ${WANTS_FILE} )); then
    _files
  else
    candidates=(\${(f)found})
    _describe nudge candidates -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}'
  fi
}
if [[ $funcstack[1] == _nudge ]]; then _nudge "$@"; else compdef _nudge nudge; fi
`,
  wordsOf: (args) => args,
  lineOf: ({ value, description }) => value.replace(/[\\:]/g, '\\$&') + (description ? `:${description}` : ''),
};

const fish: Shell = {
  advice: 'In ~/.config/fish/config.fish:  nudge completion fish | source',
  script: `function __nudge_complete
    set -l typed (commandline -ct)
    set -l word (string unescape -- $typed)
    nudge --complete fish (commandline -opc)[2..] "$word" 2>/dev/null
    if test $status -eq ${WANTS_FILE}
        __fish_complete_path "$typed"
    end
end
complete -c nudge -f -a '(__nudge_complete)'
`,
  wordsOf: (args) => args,
  lineOf: ({ value, description }) => (description ? `${value}\t${description}` : value),
};

export const SHELLS: Record<string, Shell> = { bash, zsh, fish };
