import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { panelOf } from '../../rig/panel.ts';
import { lastResult } from './calls.ts';
import { installed } from './installed.ts';

const TOUCH = 'Bash(touch:*)';
const ALLOW = { type: 'allow', scope: 'once' };
const ALWAYS = { type: 'always', index: 1 };

/** `touch` is both allow-listed and a pattern. */
async function withPatterns() {
  const { home, claude } = await installed();
  const rules = [TOUCH, 'Bash(node:*)', 'Bash(mkdir:*)', 'Bash(*--force*)', 'Write(**/.env*)', 'Read(**/.env)'];
  writeWithFolders(home.paths.patterns, rules.join('\n'));
  const init = await home.nudge(['patterns', 'init']);
  expect(init.exitCode, init.stderr).toBe(0);
  const file = join(home.home, '.claude/settings.json');
  const settings = () => JSON.parse(readOr(file));
  writeWithFolders(file, JSON.stringify({ ...settings(), permissions: { allow: [TOUCH], ask: ['Bash(mkdir:*)'] } }));
  return { home, claude, settings, made: (name) => existsSync(join(home.project, name)) };
}

describe.skipIf(!hasClaude())('patterns in the real Claude Code', () => {
  test('ask once about an allow-listed command, and each answer does what it says', async () => {
    const { home, claude, settings, made } = await withPatterns();
    const [session, panel] = await Promise.all([claude.start(), panelOf(home)]);
    await session.begin();
    const { model } = session;
    const dialogs = () => session.events('PermissionRequest').length;

    /** The model makes a call that raises exactly one dialog, which shows `pattern`. */
    async function asked(step, pattern, answer) {
      const [requests, before] = [model.requests.length, dialogs()];
      model.script([step]);
      const prompt = await panel.prompt();
      await session.see(pattern);
      expect(prompt.request.pattern).toBe(pattern);
      expect(await panel.answer(prompt, answer)).toBeUndefined();
      await session.until('the result', () => model.requests.length > requests);
      await panel.until(({ prompts }) => prompts.length === 0);
      expect(dialogs()).toBe(before + 1);
      return prompt.request;
    }
    async function unasked(step) {
      const requests = model.requests.length;
      model.script([step]);
      await session.until('a prompt or a result', () => model.requests.length > requests || panel.state().prompts[0]);
      expect(panel.state().prompts).toEqual([]);
    }

    await asked(bash('touch denied'), TOUCH, { type: 'deny' });
    expect(lastResult(model)).toContain('The user denied this.');
    expect(made('denied')).toBe(false);
    await asked(bash('touch allowed'), TOUCH, ALLOW);
    expect(made('allowed')).toBe(true);

    await asked(bash('touch again'), TOUCH, { type: 'allow', scope: 'session' });
    await unasked(bash('touch again'));

    const underAskRule = await asked(bash('mkdir folder'), 'Bash(mkdir:*)', ALLOW);
    expect(underAskRule.always).toEqual([]);
    expect(made('folder')).toBe(true);

    await asked(bash('node -p 1'), 'Bash(node:*)', ALWAYS);
    await unasked(bash('node -p 2'));
    await asked(bash('node -p 1 -- --force'), 'Bash(*--force*)', { type: 'deny' });
    const write = (name) => tool('Write', { file_path: join(home.project, name), content: '' });
    await asked(write('.env'), 'Write(**/.env*)', ALWAYS);
    await unasked(write('.env.local'));
    await asked(tool('Read', { file_path: join(home.project, '.env') }), 'Read(**/.env)', { type: 'deny' });
    expect(settings().permissions.allow).toEqual([TOUCH, 'Bash(node:*)', 'Edit(**/.env*)']);

    // A new client has only the saved rules to go by.
    const later = await claude.print('Go on', [[bash('node -p "6*7+1000"')], [write('.env.test')], [text('Done.')]]);
    expect(later.model.heard()).toContain('1042');
    expect(made('.env.test')).toBe(true);

    await home.nudge(['daemon', 'stop']);
    model.script([bash('touch alone')], [text('That is done.')]);
    await session.see('touch alone');
    await session.dialog();
    expect(made('alone')).toBe(false);
    await session.choose('1');
    await session.until('the command to run', () => made('alone'));
    expect(home.daemonPid()).toBeUndefined();
  });

  test('refuse a match in a run with nobody to ask, unless its mode is a quiet one', async () => {
    const { claude, made } = await withPatterns();
    const turns = [[bash('touch scripted')], [text('Done.')]];
    const { model } = await claude.print('Go on', turns);
    expect(lastResult(model)).toContain(`matches ${TOUCH}`);
    expect(made('scripted')).toBe(false);

    await claude.print('Go on', turns, { args: ['--permission-mode', 'dontAsk'] });
    expect(made('scripted')).toBe(true);
  });
});
