// A real desk with links: to a real daemon in another HOME, and to commands that fail.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pidExists } from '../../../src/system/process.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { readOr } from '../../rig/home.ts';
import { linkHomes, linkState, serveCommand } from '../../rig/link.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';

const outcomes = (home, kind) => home.log().flatMap(({ event, outcome }) => (event === kind ? outcome : []));

test('a link that is cut keeps what was typed, comes back with each alert given once, and doubles no session', async () => {
  const [desk, box] = [scratchHome(), scratchHome()];
  box.configure();
  // The daemon there has been handed over to a service manager.
  await box.nudge(['daemon', 'stop']);
  void box.nudge(['daemon', 'run']);
  await until(() => box.daemonPid());
  const links = await linkHomes(desk, { box });
  const [panel, first, second] = [await panelOf(desk), pretendSession(box), pretendSession(box)];
  const alerted = () => desk.log().flatMap(({ event, session }) => (event === 'alert' ? session : []));
  const hook = first.holdPermission('Bash', { command: 'git push' });
  const prompt = await panel.prompt();
  await until(() => alerted().length > 0);

  await links.cut('box');
  await panel.until(({ prompts }) => prompts.length === 0);
  expect(await panel.answer(prompt, { type: 'deny', reason: 'Not yet' })).toMatch(/is down/);
  await panel.until(({ kept }) => kept[0]?.text === 'Not yet');
  await second.stop('Want me to commit this?');
  await links.mend('box');
  await until(() => alerted().length > 1);
  expect(await panel.answer({ ...prompt, id: prompt.id.replace('box/', 'dev/') }, { type: 'deny' })).toBeDefined();
  expect(await panel.answer(prompt, { type: 'allow', scope: 'once' })).toBeUndefined();
  expect(await decisionOf(hook)).toMatchObject({ behavior: 'allow' });
  expect(alerted()).toEqual([`box/${first.id}`, `box/${second.id}`]);

  const [command, self] = [serveCommand(box), serveCommand(desk)];
  desk.configure({ links: { box: { command }, twin: { command }, self: { command: self } } });
  await until(() => linkState(desk, 'twin') && linkState(desk, 'self'));
  expect(outcomes(desk, 'link').slice(-2).sort()).toEqual([
    'self is down: It leads back to this machine.',
    'twin is down: It leads to the same machine as the link box.',
  ]);
  expect(panel.state().sessions).toHaveLength(2);
  desk.configure();
  await panel.until(({ sessions }) => sessions.length === 0);
});

test('any command starts a desk that has only links, whose children have no terminal and do not outlive it', async () => {
  const desk = scratchHome({ env: { SSH_AUTH_SOCK: '/run/agent', API_KEY: 'secret' } });
  const file = (name) => join(desk.root, name);
  const stubborn = (name) => ({
    command: ['sh', '-c', `trap "" TERM HUP; env > ${file('env')}; echo $$ > ${file(name)}; exec sleep 600`],
  });
  const asks = 'true < /dev/tty || printf "Password: " >&2; read -r word';
  const failing = { asks: { command: ['sh', '-c', asks] }, gone: { command: ['no-such-program'] } };
  desk.configure({ links: { ...failing, slow: stubborn('first') } });
  await desk.nudge(['status']);
  await until(() => linkState(desk, 'asks') && linkState(desk, 'gone'));
  expect(outcomes(desk, 'link').sort()).toEqual([
    expect.stringMatching(/^asks is down: It wants a password/),
    'gone is down: `no-such-program` was not found on this machine.',
  ]);
  const first = await until(() => Number(readOr(file('first'))));
  expect(readOr(file('env'))).toContain('SSH_AUTH_SOCK=/run/agent');
  expect(readOr(file('env'))).not.toMatch(/API_KEY|NUDGE_/);

  desk.configure({ links: { slow: stubborn('second') } });
  const second = await until(() => !pidExists(first) && Number(readOr(file('second'))));
  process.kill(desk.daemonPid(), 'SIGKILL');
  await until(async () => !/^[^Z]/.test((await desk.exec('ps', ['-o', 'stat=', '-p', String(second)])).stdout));
});
