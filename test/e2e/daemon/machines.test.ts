// Two real daemons with different pids, and folders in common.
import { existsSync, mkdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSession } from '../../../src/store/store.ts';
import { hasContainers, OWN_PIDS, startContainer } from '../../rig/container.ts';
import { pretendSession } from '../../rig/events.ts';
import { dist, readOr } from '../../rig/home.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, scriptNudge } from './listen.ts';

const SHAPES = {
  'the whole HOME': (home) => ({ inner: home, mounts: [] }),
  'only ~/.claude': (home, onTestFinished) => {
    const inner = scratchHome({}, onTestFinished);
    const [from, to] = [home, inner].map((each) => join(each.home, '.claude'));
    for (const folder of [from, to]) mkdirSync(folder);
    return { inner, mounts: ['--bind', from, to] };
  },
};

const waitingIn = (status) => JSON.parse(status).waiting.map(({ session }) => session);

describe.skipIf(!hasContainers()).concurrent('a container', () => {
  test.for(Object.keys(SHAPES))(
    'that shares %s keeps its own waits, as the host does',
    async (shape, { onTestFinished }) => {
      const home = scratchHome({}, onTestFinished);
      const { inner, mounts } = SHAPES[shape](home, onTestFinished);
      const spoken = join(home.root, 'by-whom.txt');
      const command = ['/bin/sh', '-c', 'echo "$(readlink /proc/self/ns/pid) $(cat)" >> "$0"', spoken];
      for (const each of [home, inner]) each.configure({ speech: { command } });
      const here = readlinkSync('/proc/self/ns/pid');
      const speakersOf = (words) =>
        readOr(spoken)
          .split('\n')
          .filter((line) => line.includes(words))
          .map((line) => (line.startsWith(here) ? 'host' : 'container'));

      await home.nudge(['daemon', 'start']);
      const hostDaemon = home.daemonPid();
      const container = startContainer(inner, mounts);
      await container.nudge(['daemon', 'start']);
      const outside = pretendSession(home, { id: 'outside' });
      await outside.stop('Commit it?');
      await container.send('inside', 'Stop', { last_assistant_message: 'Push it?' });
      backdate(home, await scriptNudge(home, 'The backup needs a disk.', 'backup'), 16);
      await until(() => speakersOf('backup needs').length > 0);
      for (const id of ['outside', 'inside']) backdate(home, id, 5);
      await until(() => speakersOf('Commit it?').length > 0 && speakersOf('Push it?').length > 0);

      expect(waitingIn(await container.nudge(['status', '--json']))).toContain('inside');
      expect(waitingIn((await home.nudge(['status', '--json'])).stdout)).not.toContain('inside');
      await container.nudge(['clear']);
      await container.nudge(['daemon', 'stop']);
      expect(existsSync(`${home.paths.nudges}/inside`)).toBe(false);
      expect([home.daemonPid(), existsSync(home.paths.stoppedFile)]).toEqual([hostDaemon, false]);

      backdate(home, 'outside', 10);
      await until(() => speakersOf('Commit it?').length > 1);
      expect(['Commit it?', 'Push it?'].map(speakersOf)).toEqual([['host', 'host'], ['container']]);
      expect(speakersOf('backup needs')).toHaveLength(1);
    },
  );

  test("that is an agent's sandbox acts for the machine that runs the agent", async ({ onTestFinished }) => {
    const home = scratchHome({}, onTestFinished);
    home.configure();
    const panel = await panelOf(home);
    const daemon = home.daemonPid();
    const session = pretendSession(home);
    const sandboxed = (...args) =>
      home.exec('bwrap', [...OWN_PIDS, process.execPath, join(dist(), 'cli.js'), ...args], { env: session.env });
    await session.prompt('Tidy up');
    await sandboxed('note', 'Which database?');
    await session.stop('Which one should I use?');
    expect(JSON.parse((await sandboxed('status', '--json')).stdout)).toMatchObject({
      daemon: { pid: daemon },
      waiting: [{ session: session.id, text: 'Which database?' }],
    });
    expect((await sandboxed('daemon', 'stop')).stderr).toContain('sandbox');

    const ask = () => panel.prompt(({ request }) => request.kind === 'ask');
    const answered = sandboxed('ask', 'Which port?');
    await panel.answer(await ask(), { type: 'text', text: '8080' });
    expect((await answered).stdout).toBe('8080');
    await panel.until(({ prompts }) => prompts.every(({ request }) => request.kind !== 'ask'));
    const killed = sandboxed('ask', 'Which host?');
    await ask();
    killed.kill('SIGKILL');
    await until(() => readSession(home.paths, session.id).waits.every(({ kind }) => kind !== 'ask'));
    expect([home.daemonPid(), existsSync(`${home.paths.state}/machines`)]).toEqual([daemon, false]);
  });
});
