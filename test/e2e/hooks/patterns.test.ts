// The built hook before a tool call, and the dialog that follows a match.
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { promotionsFile } from '../../../src/patterns/promotions.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';

const PUSH = 'Bash(git push:*)';
const RULES = [
  PUSH,
  'Bash(rm:*)',
  'Bash(*--force*)',
  'NotebookEdit(/n/**)',
  'Write(/etc/**)',
  'Mcp(db__drop)',
  'Mcp(web__*)',
];
const ALWAYS = { type: 'always', index: 1 };

function withPatterns(onTestFinished, config = {}) {
  const home = scratchHome({}, onTestFinished);
  home.configure(config);
  writeWithFolders(home.paths.patterns, RULES.join('\n'));
  const session = pretendSession(home);
  /** The rule that makes the client ask about this call, if any. */
  async function asks(tool_name, tool_input, fields = {}, options = {}) {
    const { stdout, exitCode } = await session.send('PreToolUse', { tool_name, tool_input, ...fields }, options);
    expect(exitCode).toBe(0);
    if (!stdout) return undefined;
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    expect(permissionDecision).toBe('ask');
    return /matches (.*) in /.exec(permissionDecisionReason)[1];
  }
  const run = (command, fields = {}, options = {}) => asks('Bash', { command }, fields, options);
  return { home, session, asks, run, settings: join(home.home, '.claude/settings.json') };
}

async function atPanel(onTestFinished) {
  const parts = withPatterns(onTestFinished);
  const panel = await panelOf(parts.home);
  const seen = new Set();
  async function dialog(tool, input) {
    const hook = parts.session.holdPermission(tool, input);
    const prompt = await panel.prompt(({ id }) => !seen.has(id));
    seen.add(prompt.id);
    const decision = () => decisionOf(hook);
    return { request: prompt.request, answer: (answer) => panel.answer(prompt, answer), decision };
  }
  return { ...parts, dialog };
}

describe.concurrent('before a tool call', () => {
  test('a match makes the client ask, an edit applies at once, and nothing is stored', async ({ onTestFinished }) => {
    const { home, asks, run } = withPatterns(onTestFinished);
    expect(await run('git status')).toBeUndefined();
    expect(await run('cd app && git push')).toBe(PUSH);
    expect(await asks('NotebookEdit', { notebook_path: '/n/a.ipynb' })).toBe('NotebookEdit(/n/**)');
    symlinkSync('/n/a.ipynb', join(home.project, 'link.ipynb'));
    expect(await asks('NotebookEdit', { notebook_path: join(home.project, 'link.ipynb') })).toBe('NotebookEdit(/n/**)');
    expect(await asks('mcp__web__click', {})).toBe('Mcp(web__*)');
    expect(await asks('WebFetch', { command: 'rm x' })).toBeUndefined();
    expect(await asks('Bash', null)).toBeUndefined();

    writeWithFolders(home.paths.patterns, '\uFEFFBash(git status) # new\r\n');
    expect(await run('git status')).toBe('Bash(git status)');
    rmSync(home.paths.patterns);
    expect(await run('git status')).toBeUndefined();
    expect(readdirSync(home.paths.state)).toEqual(['hook-cache-claude-PreToolUse', 'hook-cache-unbash', 'machine']);
  });

  test('only the quiet modes are left alone', async ({ onTestFinished }) => {
    const { run } = withPatterns(onTestFinished);
    for (const mode of ['auto', 'bypassPermissions', 'dontAsk'])
      expect(await run('git push', { permission_mode: mode }), mode).toBeUndefined();
    for (const mode of ['acceptEdits', 'plan', 'aFutureMode', undefined])
      expect(await run('git push', { permission_mode: mode }), mode).toBe(PUSH);
  });

  test('a match asks while paused, switched off, unattended or with a damaged state folder', async ({
    onTestFinished,
  }) => {
    const { home, run } = withPatterns(onTestFinished, { enabled: false, answers: { approve: false } });
    writeWithFolders(home.paths.pausedFile, '');
    writeWithFolders(home.paths.state, 'a file in place of the folder');
    mkdirSync(promotionsFile(home.paths));
    expect(await run('git push')).toBe(PUSH);
    expect(await run('git push', {}, { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } })).toBe(PUSH);
  });
});

describe.concurrent("a pattern's dialog", () => {
  test('is a wait, and Always allow skips that one pattern until it is undone', async ({ onTestFinished }) => {
    const { home, session, run, dialog, settings } = await atPanel(onTestFinished);
    const { request, answer, decision } = await dialog('Bash', { command: 'git push origin' });
    expect(request).toMatchObject({
      pattern: PUSH,
      always: [{ rules: ['Bash(git push origin)'] }, { rules: [PUSH], file: settings }],
    });
    expect(session.nudge()).toContain('wants to run git push');
    expect(await answer(ALWAYS)).toBeUndefined();
    expect(await decision()).toMatchObject({ behavior: 'allow' });
    expect(JSON.parse(readOr(settings))).toEqual({ permissions: { allow: [PUSH] } });

    expect(await run('git push other')).toBeUndefined();
    expect(await run('git push --force')).toBe('Bash(*--force*)');
    expect(await run('git push && rm x')).toBe('Bash(rm:*)');

    writeWithFolders(settings, '{}');
    expect(await run('git push other')).toBe(PUSH);
    await (await dialog('Bash', { command: 'git push other' })).answer(ALWAYS);
    expect(readOr(`${settings}.nudge-backup-1`)).toBe('{}');
    expect(readOr(promotionsFile(home.paths)).split(PUSH)).toHaveLength(2);
    expect(await run('git push other')).toBeUndefined();
    rmSync(promotionsFile(home.paths));
    expect(await run('git push other')).toBe(PUSH);
  });

  test("tells of a failed write and stays open, and does not repeat the person's own rule", async ({
    onTestFinished,
  }) => {
    const { run, dialog, settings } = await atPanel(onTestFinished);
    writeWithFolders(settings, '{"permissions": ');
    const { answer, decision } = await dialog('Bash', { command: 'git push' });
    expect(await answer(ALWAYS)).toMatch(/not saved.*settings\.json: line 1/);

    const own = JSON.stringify({ permissions: { allow: [PUSH] } });
    writeWithFolders(settings, own);
    expect(await run('git push')).toBe(PUSH);
    await answer(ALWAYS);
    expect(await decision()).toMatchObject({ behavior: 'allow' });
    expect(await run('git push')).toBeUndefined();
    expect(readOr(settings)).toBe(own);
    expect(existsSync(`${settings}.nudge-backup-1`)).toBe(false);
  });

  test('offers Always allow only where it would work', async ({ onTestFinished }) => {
    const { home, dialog, settings } = await atPanel(onTestFinished);
    const offered = async (tool, input) => (await dialog(tool, input)).request.always.flatMap(({ rules }) => rules);
    expect(await offered('Bash', { command: 'git push --force' })).toEqual(['Bash(git push --force)']);
    expect(await offered('mcp__db__drop', {})).toEqual(['mcp__db__drop']);
    const { request } = await dialog('mcp__web__click', { on: 'Buy' });
    expect(request).toMatchObject({ tool: 'mcp__web__click', detail: { input: { on: 'Buy' } }, always: [] });

    writeWithFolders(settings, JSON.stringify({ permissions: { ask: ['Bash(git *)', 'mcp__db'] } }));
    const ofProject = join(home.project, '.claude/settings.json');
    writeWithFolders(ofProject, JSON.stringify({ permissions: { ask: ['Edit(//etc/**)'] } }));
    expect(await offered('Bash', { command: 'git push' })).toEqual([]);
    expect(await offered('mcp__db__drop', {})).toEqual([]);
    expect(await offered('Write', { file_path: '/etc/new-file', content: '' })).toEqual([]);
    expect(await offered('Bash', { command: 'rm x' })).toEqual(['Bash(rm x)', 'Bash(rm:*)']);
  });
});
