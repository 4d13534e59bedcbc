import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apply, readSession } from '../../../src/store/store.ts';
import { describeProcess } from '../../../src/system/process.ts';
import { hasClaude } from '../../rig/claude/index.ts';
import { driveSession } from '../../rig/claude/session.ts';
import { text } from '../../rig/claude/turns.ts';
import { codexIn, hasCodex } from '../../rig/codex/index.ts';
import * as codexTurns from '../../rig/codex/turns.ts';
import { readOr } from '../../rig/home.ts';
import { locate } from '../../rig/needs.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { runsIn } from '../runs/rig.ts';
import { installed } from './installed.ts';

const QUESTION = 'Want me to commit this?';

describe('nudge run, with windows and panes counted from 1', () => {
  test.skipIf(!hasClaude())('attaches to the real Claude Code, which takes a reply from the panel whole', async () => {
    const { home, claude } = await installed();
    const { tmux, list, terminal } = runsIn(home);
    const { model, env, flags, configFolder } = await claude.prepare({});
    symlinkSync(claude.program, join(home.root, 'stubs', 'claude'));
    const calls = join(home.root, 'calls');
    const ownTmux = home.stub('own-tmux', `echo "$@" >> ${calls}; exec ${locate('tmux')} "$@"`);
    // This server has neither the key nor the model's address.
    tmux('new-session', '-d', 'sleep 600');
    const command = ['/bin/sh', '-c', '"$@"; echo "exit $?"', 'sh', join(home.paths.bin, 'nudge-claude'), ...flags];

    const pane = terminal(command, { ...env, PATH: home.env.PATH, NUDGE_TMUX_PATH: ownTmux });

    await expect.poll(async () => (await list())[0]?.session).toBeTruthy();
    const [run] = await list();
    expect(run.state).toBe('attached');
    expect(tmux('display-message', '-p', '-t', run.tmux.pane, '#{window_index}.#{pane_index}')).toBe('1.1');
    const { process: agent } = readSession(home.paths, run.session).origin;
    const session = driveSession({ pane: { ...pane, process: agent }, model, configFolder, log: home.log });
    await session.see(/^❯/m);
    await session.begin([text(QUESTION)]);
    await session.stopped();
    expect(await list()).toMatchObject([{ name: 'Fix login redirect bug' }]);

    const panel = await panelOf(home);
    const reply = 'Yes, but first:\n- run the tests;\n- keep "#{this}" as it is';
    model.script([text('Done.')]);
    expect(await panel.answer(await panel.prompt(), { type: 'text', text: reply })).toBeUndefined();
    await session.stopped(2);
    expect(model.heard()).toContain(JSON.stringify(reply).slice(1, -1));
    expect(readOr(calls)).toContain('paste-buffer');

    apply(home.paths, run.session, { type: 'renamed', name: 'Renamed' });
    expect(await list()).toMatchObject([{ name: 'Renamed' }]);
    process.kill(agent.pid, 'SIGTERM');
    await session.see(/^exit \d+/m);
    expect(await list('--all')).toMatchObject([{ state: 'ended' }]);
  });

  test.skipIf(!hasCodex())('gives the real Codex its own process and pane, beside a shared one', async () => {
    const home = scratchHome();
    home.configure();
    const codex = await codexIn(home);
    const { tmux, list, nudgeInTerminal } = runsIn(home);
    expect((await home.nudge(['setup', '--yes'])).exitCode).toBe(0);
    await codex.start({ shared: true });

    const session = codex.drive(nudgeInTerminal(['run', 'codex'], { ...codex.env, PATH: home.env.PATH }));

    await session.ready();
    await session.begin([codexTurns.text(QUESTION)]);
    await session.logged('Stop');
    const [run] = await list();
    expect(run).toMatchObject({ state: 'attached', agent: 'codex', session: session.id() });
    const { origin } = readSession(home.paths, session.id());
    expect(origin.env.TMUX_PANE).toBe(run.tmux.pane);
    expect(origin.env.TMUX).toContain(run.tmux.socket);
    expect(describeProcess(origin.process.pid)).toMatchObject({
      name: 'codex',
      parent: Number(tmux('display-message', '-p', '-t', run.tmux.pane, '#{pane_pid}')),
    });
  });
});
