import { describe, expect, test } from 'vitest';
import { isTeammate } from '../../../src/agents/claude/teammate.ts';
import { clientEnv, hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { pretendSession } from '../../rig/events.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { installed, reminder } from './installed.ts';

const TEAMS = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' };
const TASK = 'Check the widget';

describe.skipIf(!hasClaude())('a teammate of the real Claude Code', () => {
  test.for([
    ['tmux', 'The teammate tester needs permission for Bash.'],
    ['in-process', 'A subagent wants to run touch.'],
  ])('in %s mode is heard for its dialog, and not for its question', async ([mode, words]) => {
    // Nobody is attached to this tmux, so a hook that can carry an answer would keep a subagent's dialog hidden.
    const { home, claude, hear, isPending } = await installed({ answers: { approve: false } });
    const lead = await claude.start({ env: TEAMS, args: ['--teammate-mode', mode] });
    // A new pane starts from the tmux server's variables, not the lead's.
    for (const [name, value] of Object.entries(clientEnv(lead.model))) {
      claude.tmux.run('set-environment', '-g', name, value);
    }
    const teammate = lead.model.subagent(TASK);
    await lead.begin([tool('Agent', { description: 'Check', prompt: TASK, name: 'tester' })], [text('It has begun.')]);
    // A lead can report that it is busy for as long as it has a teammate.
    await lead.logged('Stop');

    teammate.script([bash('touch widget')], [text('Which widget do you mean?')]);
    await lead.dialog();
    await lead.until('the wait', () => isPending(lead.id()));
    expect(await hear()).toEqual([reminder(words)]);

    await lead.choose('Enter');
    await lead.until('the question to reach the lead', () => lead.model.heard().includes('Which widget'));
    lead.model.script([text('The widget is checked.')]);
    await lead.logged('Stop', 2);
    expect(await hear(['1s', '2s', '80m'])).toEqual([reminder(words)]);
    expect(home.log().filter(({ text }) => text?.includes('Which widget'))).toEqual([]);
  });
});

describe('a client that does not mark its teammates', () => {
  const FLAGS = ['--agent-id', 'tester@crew', '--agent-name', 'tester', '--team-name', 'crew'];

  /** The pid of a process that has these arguments. */
  function running(home, args) {
    const client = home.exec('sh', ['-c', 'read -r line', 'x'.repeat(300), ...args]);
    home.onDispose(() => client.kill() && client);
    return String(client.pid);
  }

  test.for(['linux', 'darwin'])('gives them away by their flags on %s, if teams are on', (platform) => {
    const home = scratchHome();
    const [teammate, lead] = [running(home, FLAGS), running(home, ['--teammate-mode', 'tmux'])];
    expect(isTeammate({ ...TEAMS, CLAUDE_PID: teammate }, platform)).toBe(true);
    expect(isTeammate({ ...TEAMS, NUDGE_CALLER: teammate }, platform)).toBe(true);
    expect(isTeammate({ ...TEAMS, CLAUDE_PID: lead }, platform)).toBe(false);
    expect(isTeammate({ CLAUDE_PID: teammate }, platform)).toBe(false);
  });

  test('has no teammate taken for waiting or finished', async () => {
    const home = scratchHome();
    home.configure({ alerts: { finished: true } });
    const env = { ...TEAMS, SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' };
    const teammate = pretendSession(home, { env: { ...env, CLAUDE_PID: running(home, FLAGS) } });
    expect((await teammate.stop('All done.')).stdout).toBe('');
    expect((await teammate.stop('Which widget do you mean?')).stdout).toBe('');
    expect(teammate.nudge()).toBeUndefined();
    expect((await pretendSession(home, { env }).stop('All done.')).stdout).toContain('Finished');
  });
});
