// Holds our reading of a rule against what the real client does with the same text in `permissions.ask`.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { importRules } from '../../../src/patterns/import.ts';
import { matchPatterns } from '../../../src/patterns/match.ts';
import { parsePatterns } from '../../../src/patterns/parse.ts';
import { claudeIn, hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

/** Who asks about each call. None is asked about by the client alone. The programs are made up, so nothing runs. */
const RULES = {
  'Bash(vcs push*)': { both: ['vcs push', 'vcs pushd', 'true && vcs push a'], neither: ['vcs pull'] },
  'Bash(vcs push:*)': {
    both: ['vcs push', 'timeout 9 vcs push a'],
    neither: ['vcs pushd'],
    ours: ['vcs -C a push', 'vcs push:a'],
  },
  'Bash(vcs push *)': { both: ['vcs push', 'vcs  push a'], neither: ['vcs pushd'] },
  'Bash(vcs push: *)': { both: ['vcs push: a'], neither: ['vcs pull'], ours: ['vcs push', 'vcs push a'] },
  'Bash(vcs * main)': {
    both: ['vcs push origin main', 'vcs a main 2>&1', 'vcs a "main"', 'vcs "a\nb" main'],
    neither: ['vcs main', 'vcs a main b'],
  },
  'Bash(vcs * main *)': { both: ['vcs a main b'], neither: ['vcs a mainly'], ours: ['vcs a main'] },
  'Bash(* --wipe)': { both: ['vcs --wipe'], neither: ['vcs --wipe a'] },
  'Bash(*drop*table*)': { both: ['vcs drop a table'], neither: ['vcs table drop'], ours: ['vcs DROP TABLE'] },
  'Bash(vcs \\* *)': { both: ['vcs * a', "vcs '*' a"], neither: ['vcs a b'] },
  'Bash(vcs "\\(a\\)")': { both: ['vcs "(a)"'], neither: ['vcs a'] },
  'Bash(vcs * | pager)': { both: ['vcs a | pager'], neither: ['vcs a'] },
  'Bash(*)': { both: ['vcs'] },
  'Edit(.env)': { both: ['.env', 'a/.env'], neither: ['a.env'] },
  'Edit(keys)': { both: ['keys/a', 'a/keys/b'], neither: ['keys2/a'] },
  'Edit(a/**/z)': { both: ['a/z', 'a/b/c/z'], neither: ['a/bz'] },
  'Edit(*.[ch])': { both: ['a.c'], neither: ['a.o'] },
  'Edit(~/project/keys/**)': { both: ['keys/a', 'a/../keys/b'], neither: ['a/keys/b'] },
};

describe.skipIf(!hasClaude())('a rule asks wherever it does in the real Claude Code', () => {
  test.for(Object.entries(RULES))('%s', async ([rule, { both = [], neither = [], ours = [] }]) => {
    const home = scratchHome();
    const permissions = { allow: ['Bash', 'Edit'], ask: [rule] };
    writeWithFolders(join(home.home, '.claude/settings.json'), JSON.stringify({ permissions }));
    const isBash = rule.startsWith('Bash');
    const subjectOf = (call) => (isBash ? call : `${home.project}/${call}`);
    const calls = [...both, ...ours, ...neither];
    const steps = calls
      .map(subjectOf)
      .map((each) => (isBash ? bash(each) : tool('Write', { file_path: each, content: '' })));
    const args = ['--output-format', 'json', '--permission-mode', 'acceptEdits'];
    const { stdout } = await claudeIn(home).print('Go on', [steps, [text('Done.')]], { args });
    const refused = JSON.parse(stdout).permission_denials.map(
      ({ tool_input }) => tool_input.command ?? tool_input.file_path,
    );
    expect(refused).toEqual(both.map((call) => (isBash ? call : join(home.project, call))));

    for (const file of [rule, importRules('', [rule], { home: home.home, date: '2026-03-02' }).text]) {
      const { patterns } = parsePatterns(file, home.home);
      const asks = (call) => matchPatterns(patterns, { tool: isBash ? 'Bash' : 'Write', subject: subjectOf(call) })[0];
      expect(calls.filter(asks)).toEqual([...both, ...ours]);
    }
  });
});
