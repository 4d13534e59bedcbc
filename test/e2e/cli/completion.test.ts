// Real Tab presses in the real shells.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { apply } from '../../../src/store/store.ts';
import { pretendSession } from '../../rig/events.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { has, locate } from '../../rig/needs.ts';
import { personAt } from '../../rig/person.ts';
import { scratchHome } from '../../rig/scratch.ts';

const ODD = `it's $(touch x) "a:b" \`id\` é!`;

const SHELLS = {
  bash: ['.bashrc', `PS1='ready> '; eval "$(nudge completion bash)"`],
  zsh: ['.zshrc', `PS1='ready> '; autoload -U compinit; compinit -u -D; eval "$(nudge completion zsh)"`],
  fish: ['.config/fish/config.fish', `function fish_prompt; echo 'ready> '; end; nudge completion fish | source`],
};

/** What is typed, and the arguments that the command then gets. */
const CASES = [
  ['unm\t', ['unmute']],
  ['sessions pr\t', ['sessions', 'prune']],
  ['status --wat\t', ['status', '--watch']],
  ['match --rules cl\t', ['match', '--rules', 'classic']],
  ['match notes\t', ['match', 'notes 1.jsonl']],
  ['run cod\t', ['run', 'codex']],
  ['reply it\tyes', ['reply', ODD, 'yes']],
  ['deny --all "it\t', ['deny', '--all', ODD]],
  ["why 'it\t", ['why', ODD]],
  ['snooze web\\ s\t5m', ['snooze', 'Web shop', '5m']],
  ['note --session se\t', ['note', '--session', 'second']],
];

for (const [shell, [file, setup]] of Object.entries(SHELLS)) {
  test
    .skipIf(!has('tmux', shell))
    .concurrent(`${shell} completes commands, options and names as text`, async ({ expect, onTestFinished }) => {
      const home = scratchHome({}, onTestFinished);
      writeWithFolders(home.paths.stoppedFile, '');
      for (const [id, name] of [
        ['first', ODD],
        ['second', 'Web shop'],
      ]) {
        await pretendSession(home, { id }).stop('Commit it?');
        apply(home.paths, id, { type: 'renamed', name });
      }
      rmSync(home.paths.stoppedFile);
      writeFileSync(join(home.project, 'notes 1.jsonl'), '');
      writeWithFolders(join(home.home, file), setup);
      // Otherwise fish starts to read every manual page.
      mkdirSync(join(home.home, '.local/share/fish/generated_completions'), { recursive: true });
      const person = personAt(home);
      const real = home.stub('real-nudge', readOr(join(home.root, 'stubs/nudge')));
      const heard = join(home.root, 'heard');
      home.stub('nudge', `case $1 in *comple*) exec '${real}' "$@";; esac; (printf '<%s>' "$@"; echo) >> '${heard}'`);
      const screen = person.open([locate(shell), '-i']);
      const runs = () => readOr(heard).split('\n').slice(0, -1);

      for (const [index, [typed, args]] of CASES.entries()) {
        await screen.until('the prompt', () => screen.screen().trimEnd().endsWith('ready>'));
        screen.type(`nudge ${typed}\r`);
        const run = await screen.until(typed, () => runs()[index]);
        expect(run, screen.screen()).toBe(args.map((arg) => `<${arg}>`).join(''));
      }
      expect([existsSync(join(home.project, 'x')), home.daemonPid()]).toEqual([false, undefined]);
    });
}
